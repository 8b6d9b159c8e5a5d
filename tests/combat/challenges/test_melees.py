from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from campaigns.models import Role
from combat.challenges.services import melees
from combat.challenges.services.duels import accept, challenge
from combat.challenges.services.places import Candidate, add_combatant
from combat.challenges.services.proposing import create_fight
from combat.engine.state import Terms
from combat.fights.selectors import lists
from combat.fights.services.playing import set_preferences
from combat.models import Fight
from combat.models.fights import today
from combat.orders.services import play_unattended
from combat.refereeing.services import disputes, pauses
from combat.refereeing.services.undo import undo
from combat.selectors.fights import part_in
from palestra.leaving.services import change_role, leave_campaign
from tests.combat.duels import HIT, Duel, Forms, words
from tests.factories import member
from warriors.house import services as house
from warriors.sheets.selectors.numbers import Kit

pytestmark = pytest.mark.django_db


def send(duel, user, name, path="", **changes):
    action, fields = Forms(duel.get(user, path)).found[name]
    return duel.post(user, action or path, **fields | changes)


def follow(duel):
    duel.fight = Fight.objects.latest("pk")
    duel.url = duel.fight.get_absolute_url()


def opened(shape):
    duel = Duel(fights_need_approval=False)
    send(duel, duel.ana, "melee", f"/campaigns/{duel.campaign.pk}/melee/", shape=shape)
    follow(duel)
    return duel


def arranged(duel, picks, **more):
    sides = {f"side-{warrior.pk}": side for warrior, side in picks}
    reply = send(duel, duel.referee, "arrange", f"/campaigns/{duel.campaign.pk}/arrange/", **sides, **more)
    if reply.status_code == 302:
        follow(duel)
    return reply


def line_up(duel):
    return list(duel.fight.combatants.values_list("number", "name", "side"))


def wolf(duel):
    return house.roll(user=duel.referee, campaign=duel.campaign, name="Lupa", beast="wolf")


def test_teams_fill_and_the_fight_begins():
    duel = opened("teams-2")
    cato, dido = duel.warrior("Cato"), duel.warrior("Dido")
    send(duel, duel.ben, "accept", side="red")
    assert "no place left" in words(send(duel, cato.owner, "accept", side="red"))
    send(duel, cato.owner, "accept")
    send(duel, dido.owner, "accept")
    assert [fighter.side for fighter in duel.state.fighters] == ["red", "red", "blue", "blue"]
    assert "▲ Red team" in words(duel.get(None))


def test_a_place_given_up_keeps_its_words_and_the_rest_can_begin():
    duel = opened("alone-5")
    cato = duel.warrior("Cato")
    send(duel, duel.ben, "accept", text="Count me in")
    send(duel, cato.owner, "accept")
    send(duel, duel.ben, "give-up")
    assert line_up(duel) == [(0, "Aulus", "alone-1"), (1, "Cato", "alone-3")]
    assert "Count me in" in words(duel.get(None))
    assert duel.post(cato.owner, "begin/").status_code == 403
    send(duel, duel.ana, "begin")
    assert duel.now.status == "live"


def test_one_side_cannot_begin():
    duel = opened("teams-2")
    send(duel, duel.ben, "accept", side="red")
    assert "two sides" in words(duel.post(duel.ana, "begin/"))
    assert (duel.now.status, duel.fight.places) == ("proposed", 4)


def test_declining_or_leaving_the_campaign_only_frees_a_place():
    duel = Duel()
    cato = duel.warrior("Cato")
    arranged(duel, [(duel.red, "red"), (duel.blue, "blue"), (cato, "blue")])
    duel.post(duel.ana, "call-off/")
    leave_campaign(user=duel.ben, campaign=duel.campaign)
    assert (duel.now.status, line_up(duel)) == ("proposed", [(0, "Cato", "blue")])


def test_a_warrior_who_went_into_another_fight_loses_his_place():
    duel = opened("alone-3")
    cato, dido = duel.warrior("Cato"), duel.warrior("Dido")
    send(duel, duel.ben, "accept")
    other = challenge(user=duel.ben, entry=Candidate(duel.blue), rival=dido, terms=Terms())
    accept(user=dido.owner, fight=other, entry=Candidate(dido))
    send(duel, cato.owner, "accept")
    assert [name for _number, name, _side in line_up(duel)] == ["Aulus", "Cato"]


def test_twelve_fight_with_one_foe_in_view_and_the_default_stands():
    duel = Duel(fights_need_approval=True)
    others = [house.copy(user=duel.referee, original=duel.blue) for _ in range(12)]
    assert "13 fighters" in words(arranged(duel, [(one, "alone") for one in (duel.red, *others)]))
    arranged(duel, [(one, "alone") for one in (duel.red, *others[:11])], by_hand="on")
    send(duel, duel.ana, "accept")
    form = duel.get(duel.ana).context["decision_form"]
    assert len({choice.option.target for choice in form.choices} - {None}) == 1
    assert len(form.other_targets) == 10
    assert duel.decide(duel.ana).status_code == 302


def test_a_team_of_beasts_takes_no_volunteers():
    duel = Duel()
    arranged(duel, [(wolf(duel), "red")], places=2, friendly="yes")
    assert duel.form(duel.ana, "accept")["side"] == "blue"
    assert (
        duel.post(duel.ana, "accept/", **duel.form(duel.ana, "accept") | {"side": "red"}).status_code == 422
    )
    assert duel.now.places == 3


def test_the_referee_answers_for_the_house_and_stays_neutral_until_he_steps_down():
    duel = Duel()
    second = member(duel.campaign, Role.REFEREE)
    duel.blue = house.copy(user=duel.referee, original=duel.warrior("Swift", dex=18))
    duel.challenge()
    assert list(lists.waiting_for_referee(duel.referee)) == [duel.fight]
    with pytest.raises(PermissionDenied):
        melees.answer_for_house(user=duel.ana, fight=duel.fight, by_hand=True)
    send(duel, duel.referee, "for-house", by_hand="on")
    assert duel.waiting == ("turn", duel.referee)
    assert part_in(duel.referee, duel.fight).referees
    change_role(user=second, campaign=duel.campaign, person=duel.referee, role=Role.PLAYER)
    assert duel.waiting[1] != duel.referee
    assert duel.fight.combatants.get(house=True).player is None


def test_a_referee_with_a_warrior_in_the_fight_cannot_play_the_house():
    duel = Duel()
    picks = [(duel.warrior("Own", owner=duel.referee), "red"), (wolf(duel), "blue")]
    with pytest.raises(ValidationError, match="of your own"):
        melees.arrange(user=duel.referee, campaign=duel.campaign, picks=picks, terms=Terms(), by_hand=True)


def test_a_stale_tab_cannot_accept_a_loadout_changed_since():
    duel = Duel(fights_need_approval=False).challenge()
    stale = duel.form(duel.ben, "accept")
    send(duel, duel.ben, "accept", off="")
    send(duel, duel.ana, "accept", off="")
    refused = duel.post(duel.ben, "accept/", **stale | {"off": ""})
    assert "The terms have changed" in words(refused)
    duel.post(duel.ben, "accept/", **Forms(refused).found["accept"][1])
    assert duel.now.status == "live"


@pytest.mark.parametrize(("keeps_it", "carried"), [(True, "parry_off"), (False, None)])
def test_a_fixed_parry_carries_over_only_with_its_weapon(keeps_it, carried):
    duel = Duel(fights_need_approval=False).start()
    duel.fight.combatants.filter(number=0).update(preferences={"reaction": "parry_off"})
    duel.decide(duel.ana)
    entry = Candidate(duel.red, Kit(duel.red.main, duel.red.off if keeps_it else None))
    fight = create_fight(duel.campaign, duel.ana, Terms())
    assert add_combatant(fight, entry, "red", duel.ana, True).preferences.get("reaction") == carried


@pytest.mark.parametrize(
    "teams", [("red", "blue", "blue", "blue"), ("red", "blue", "green"), ("green", "gold", "gold")]
)
def test_a_place_given_up_reopens_on_its_own_team(teams):
    duel = Duel()
    picks = [(duel.warrior(f"Fighter {n}"), side) for n, side in enumerate(teams)]
    arranged(duel, picks)
    send(duel, picks[-1][0].owner, "give-up")
    for side in {"red", "blue"} - {teams[-1]}:
        assert "no place left" in words(send(duel, duel.ana, "accept", side=side))
    send(duel, duel.ana, "accept")
    assert line_up(duel)[-1][1:] == ("Aulus", teams[-1])


@pytest.mark.parametrize(("path", "status"), [("answer-for-house/", "live"), ("call-off/", "cancelled")])
def test_a_challenge_to_the_house_is_answered_at_the_desk(dice, path, status):
    duel = Duel()
    duel.blue = wolf(duel)
    desk = duel.challenge().get(duel.referee, "/desk/")
    assert f'action="{duel.url}{path}"' in desk.text
    assert duel.post(duel.referee, path, **Forms(desk).found[f"for-house-{duel.fight.pk}"][1]).url == "/desk/"
    assert duel.now.status == status
    assert "Nothing waits for you" in duel.get(duel.referee, "/desk/").text


def against_the_house(by_hand):
    duel = Duel()
    duel.blue = house.copy(user=duel.referee, original=duel.blue)
    melees.answer_for_house(user=duel.referee, fight=duel.challenge().fight, by_hand=by_hand)
    return duel


def pause(duel, referee):
    pauses.pause(user=referee, fight=duel.fight, until=today() + timedelta(days=2), reason="Rain")
    return lambda: pauses.resume(user=referee, fight=duel.fight)


def dispute(duel, referee):
    post = duel.fight.posts.get(author=duel.ana)
    disputes.dispute(user=duel.ana, post=post, reason="Wait")
    return lambda: disputes.dismiss_dispute(user=referee, post=post, reason="It stands")


@pytest.mark.parametrize("hold", [pause, dispute])
@pytest.mark.parametrize("question", ["turn", "reaction"])
def test_the_house_takes_over_a_held_fight_and_waits_until_it_goes_on(dice, hold, question):
    duel = against_the_house(by_hand=True)
    second = member(duel.campaign, Role.REFEREE)
    if question == "reaction":
        dice["attack"] = [HIT]
        set_preferences(user=duel.referee, fight=duel.fight, fighter=1, wanted={"reaction": "ask"})
    duel.decide(duel.ana)
    assert duel.waiting == (question, duel.referee)
    go_on, before = hold(duel, second), duel.trace
    change_role(user=second, campaign=duel.campaign, person=duel.referee, role=Role.PLAYER)
    play_unattended()
    assert duel.trace == before
    go_on()
    play_unattended()
    assert (duel.waiting, duel.state.round) == (("turn", duel.ana), 2)


def test_an_undo_in_a_paused_fight_does_not_set_the_house_playing(dice):
    duel = against_the_house(by_hand=False)
    duel.decide(duel.ana)
    go_on, rolled = pause(duel, duel.referee), duel.now.dice_rolled
    undo(user=duel.referee, fight=duel.fight, to=2, reason="Again")
    assert (duel.now.dice_rolled, duel.state.round) == (rolled, 1)
    go_on()
    play_unattended()
    assert (duel.waiting, duel.state.round) == (("turn", duel.ana), 2)


def test_home_does_not_link_a_leaver_to_the_melee_that_goes_on():
    duel = Duel(public=False)
    melee = melees.open_melee(user=duel.ana, entry=Candidate(duel.red), terms=Terms(), places=3, teams=False)
    for warrior in (duel.blue, duel.warrior("Cato")):
        accept(user=warrior.owner, fight=melee, entry=Candidate(warrior))
    assert melee.get_absolute_url() in duel.get(duel.ben, "/").text
    leave_campaign(user=duel.ben, campaign=duel.campaign)
    assert melee.get_absolute_url() not in duel.get(duel.ben, "/").text


def test_a_post_has_its_teams_colour():
    duel = Duel(fights_need_approval=False)
    cato = duel.warrior("Cato", 11)
    arranged(duel, [(duel.red, "gold"), (duel.blue, "gold"), (cato, "green")])
    for warrior in (duel.red, duel.blue, cato):
        send(duel, warrior.owner, "accept")
    duel.decide(duel.ana)
    page = duel.get(duel.ben).text
    assert ("by-player team-gold" in page, "side-even" in page) == (True, False)
