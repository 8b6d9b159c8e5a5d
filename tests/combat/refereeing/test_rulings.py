import pytest

from campaigns.models import Role
from combat.engine.effects import Effect
from tests.combat.duels import CRITICAL, FUMBLE, HIT, SPECIAL, Duel, words
from tests.factories import member

pytestmark = pytest.mark.django_db

DAMAGE = {"effect0-effect": "damage", "effect0-on": 1, "effect0-amount": 3}


@pytest.fixture
def fumbled(dice):
    """The suggestion is that Aulus falls."""
    duel = Duel(automatic_rulings=[]).start()
    dice.update(attack=[FUMBLE], suggestion=[8])
    duel.decide(duel.ana)
    return duel


@pytest.mark.parametrize(
    ("answer", "prone", "hp"),
    [({}, True, 12), ({"option": "nothing"}, False, 12), ({"option": "change", **DAMAGE}, False, 9)],
)
def test_a_suggestion_is_accepted_dropped_or_changed(fumbled, answer, prone, hp):
    assert fumbled.waiting == ("fumble", None)
    fumbled.decide(fumbled.referee, **answer)
    red, blue = fumbled.state.fighters
    assert (red.prone, blue.hp, fumbled.waiting) == (prone, hp, ("turn", fumbled.ben))


@pytest.mark.parametrize("option", ["accept", "change", "nothing"])
@pytest.mark.parametrize(
    ("kind", "faces"),
    [
        ("minor_advantage", {"attack": [SPECIAL]}),
        ("major_advantage", {"attack": [CRITICAL]}),
        ("defence_advantage", {"attack": [HIT], "reaction": [SPECIAL]}),
        ("grave_wound", {"attack": [HIT], "damage": [6]}),
        ("partial_parry", {"attack": [20], "reaction": [HIT]}),
    ],
)
def test_each_ruling_takes_each_answer_as_it_is_drawn(dice, kind, faces, option):
    duel = Duel(automatic_rulings=[], house_rules={"partial_parry": "referee"}).start()
    duel.prefer(1, reaction="parry_off")
    dice.update({purpose: list(rolled) for purpose, rolled in faces.items()})
    duel.decide(duel.ana)
    assert duel.waiting == (kind, None)
    assert duel.decide(duel.referee, option=option).status_code == 302
    assert duel.now.question != kind


def test_a_tie_is_reordered_by_hand(dice):
    duel = Duel(automatic_rulings=[])
    duel.red = duel.warrior("Twin", owner=duel.ana)
    assert duel.start().waiting == ("initiative_tie", None)
    duel.decide(duel.referee, option="change", **{"effect0-on": 1, "effect0-place": 1})
    assert duel.waiting == ("turn", duel.ben)


def test_a_tie_that_settles_itself_gives_the_order_once(dice):
    duel = Duel()
    duel.red = duel.warrior("Twin", owner=duel.ana)
    page = words(duel.start().get(duel.ana, duel.fight.get_absolute_url()))
    assert (page.count("Order of play"), page.count("Initiative:")) == (1, 1)


def test_an_incomplete_effect_is_refused(fumbled):
    before = fumbled.trace
    response = fumbled.decide(fumbled.referee, option="change", **DAMAGE | {"effect0-amount": ""})
    assert "This effect needs it." in words(response)
    assert fumbled.trace == before


def test_a_fumble_applies_at_once_by_default(duel, dice):
    dice.update(attack=[FUMBLE], suggestion=[8])
    duel.decide(duel.ana)
    assert duel.state.fighters[0].prone
    assert (duel.waiting, duel.fight.thread_length) == (("turn", duel.ben), 2)


def test_a_referee_who_fights_is_marked_and_gives_way_to_a_neutral_one(fumbled):
    members = fumbled.campaign.members
    form = fumbled.form(fumbled.referee)
    members.filter(user=fumbled.ana).update(role=Role.REFEREE)
    assert fumbled.post(fumbled.ana, "decide/", **form).status_code == 422
    assert fumbled.get(fumbled.ana, "/desk/").context["is_clear"]
    members.filter(user=fumbled.referee).delete()
    assert not fumbled.get(fumbled.ana, "/desk/").context["is_clear"]
    fumbled.decide(fumbled.ana)
    assert "Referee and interested party" in words(fumbled.get(None))


@pytest.mark.parametrize(
    ("answer", "prone", "then"), [({}, True, "ben"), ({"option": "withdraw"}, False, "ana")]
)
def test_a_complex_action_is_ruled_and_then_made_or_withdrawn(duel, dice, answer, prone, then):
    duel.decide(duel.ana, option="propose", **{"proposal-trip": "on"})
    assert duel.waiting == ("complex_action", None)
    duel.decide(duel.referee, option="change", **{"approval-modifier": -5})
    assert (duel.state.work.approval.modifier, duel.fight.dice_rolled) == (-5, 0)
    dice.update(attack=[HIT])
    duel.decide(duel.ana, **answer)
    assert (duel.state.fighters[1].prone, duel.waiting) == (prone, ("turn", getattr(duel, then)))


def test_a_refused_complex_action_gives_the_turn_back(duel):
    duel.decide(duel.ana, option="propose")
    duel.decide(duel.referee, option="refuse")
    assert (duel.waiting, duel.fight.dice_rolled) == (("turn", duel.ana), 0)


def test_an_imposed_effect_sent_twice_applies_once(duel):
    form = duel.form(duel.referee, "impose", "intervene/") | DAMAGE | {"text": "A stone"}
    assert [duel.post(duel.referee, "intervene/", **form).status_code for _ in range(2)] == [302, 422]
    assert duel.state.fighters[1].hp == 9


def test_a_referee_cannot_step_in_before_the_fight():
    duel = Duel().challenge()
    row = {"effect0-effect": "reorder", "effect0-on": 1, "effect0-place": 1}
    assert "not under way" in words(duel.post(duel.referee, "intervene/", text="Now", seen=0, **row))


def test_an_intervention_leaves_an_open_ruling_to_the_referee(fumbled):
    fumbled.campaign.automatic_rulings = ["fumble"]
    fumbled.campaign.save()
    fumbled.impose(Effect("fatigue", 1, 1))
    assert fumbled.waiting == ("fumble", None)
    assert fumbled.post(member(fumbled.campaign), "decide/").status_code == 403


def test_a_third_wound_in_one_place_is_a_maiming_that_the_referee_can_name(duel, dice):
    for _ in range(3):
        dice.update(attack=[HIT])
        duel.decide(duel.ana)
        if duel.now.question == "turn":
            duel.decide(duel.ben)
    assert duel.waiting == ("maiming", None)
    duel.decide(duel.referee, option="change", **{"effect0-name": "Lame knee"})
    assert "Lame knee" in words(duel.get(None))
