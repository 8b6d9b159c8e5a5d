"""Answering decisions, and making and accepting challenges."""

from datetime import timedelta

import pytest
from django.db import transaction

from combat.encounters.services.calling import call_reinforcements
from combat.models import Fight
from combat.models.fights import today
from combat.refereeing.services.pauses import pause
from palestra.home.selectors import waiting_count
from tests.combat.duels import FUMBLE, HIT, Duel, Forms, monks, script_dice, with_stunts
from tests.palestra.api.calling import Bot, refusal
from warriors.armoury.selectors import weapons
from warriors.house import services as house

pytestmark = pytest.mark.django_db


@pytest.fixture
def faces(monkeypatch):
    return script_dice(monkeypatch)


def bots(duel):
    return Bot(duel.ana), Bot(duel.ben), Bot(duel.referee)


def waits(bot):
    return [(one["kind"], one["fight"]) for one in bot.read("waiting")["items"]]


def test_only_whoever_must_answer_is_given_the_decision(faces):
    duel = Duel().start()
    ana, ben, referee = bots(duel)
    fight = ana.read(f"fights/{duel.fight.pk}")
    assert (fight["status"], fight["waits_for"]) == ("live", duel.ana.username)
    # Hit points are the mean of CON and SIZ.
    assert [(one["name"], one["hp"], one["yours"]) for one in fight["fighters"]] == [
        ("Aulus", 12, True),
        ("Brennus", 12, False),
    ]
    assert fight["decision"]["default"] in fight["decision"]["options"]
    assert fight["decision"]["default"]["key"] == duel.form(duel.ana)["option"]
    assert (ben.decision(duel.fight), referee.decision(duel.fight)) == (None, None)
    assert (waits(ana), waits(ben)) == ([("decision", duel.fight.pk)], [])
    assert ana.read("waiting")["count"] == waiting_count(duel.ana)


def test_the_odds_are_those_on_the_page(faces):
    duel = Duel().start()
    odds = Bot(duel.ana).decision(duel.fight)["default"]["odds"]
    assert 0 <= odds["ends"] <= odds["wounds"] <= odds["hits"] < 1
    assert f"{round(100 * odds['hits'])}%" in duel.get(duel.ana).text


def test_an_answer_is_played_and_marked_and_its_repeat_rolls_no_die(faces):
    duel = Duel().start()
    ana, asked = Bot(duel.ana), duel.state.decision.id
    option = ana.decision(duel.fight)["default"]
    assert ana.answer(duel.fight, text="For Rome!\r\nAgain").json()["waits_for"] == duel.ben.username
    post, after = duel.fight.posts.get(author=duel.ana), duel.trace
    assert (post.text, post.by_token) == ("For Rome!\nAgain", True)
    for sent in (option, option["key"], "nonsense"):
        assert refusal(ana.answer_to(duel.fight, asked, sent)) == (409, "stale")
    assert duel.trace == after
    duel.decide(duel.ben)
    assert duel.fight.posts.filter(by_token=True).count() == duel.get(duel.ben).text.count("Via API") == 1


def test_an_answer_that_is_refused_rolls_no_die(faces):
    duel = Duel().start()
    (ana, ben, _referee), asked, before = bots(duel), duel.state.decision, duel.trace
    key = asked.default.key
    assert refusal(ben.answer_to(duel.fight, asked.id, key)) == (403, "out_of_turn")
    assert refusal(Bot(duel.ana, may_play=False).answer(duel.fight)) == (403, "forbidden")
    assert refusal(ana.answer(duel.fight, {"do": "attack", "target": 0, "hand": "main"})) == (422, "illegal")
    assert refusal(ana.answer(duel.fight, "fly")) == (422, "illegal")
    assert (
        refusal(ana.answer(duel.fight, {"do": "attack", "target": 1, "hand": "main", "stunt": "x"}))[0] == 422
    )
    assert "proposal" in ana.answer(duel.fight, proposal={"action": key}).json()["fields"]
    assert "proposal.action" in ana.answer(duel.fight, "propose", proposal={"action": "x"}).json()["fields"]
    assert duel.trace == before
    pause(user=duel.referee, fight=duel.fight, until=today() + timedelta(2), reason="Rain")
    assert refusal(ana.answer_to(duel.fight, asked.id, key)) == (409, "held")


def every_option_works(bot, fight):
    """Returns the decision. Each answer is rolled back."""
    asked = bot.decision(fight)
    for option in asked["options"]:
        with transaction.atomic():
            reply = bot.answer_to(fight, asked["id"], option)
            assert reply.status_code == 200, (option, reply.text)
            transaction.set_rollback(True)
    return asked


def test_every_option_of_a_turn_can_be_sent_back_as_it_was_given(faces):
    duel = with_stunts().start()
    ana = Bot(duel.ana)
    assert {one["hand"] for one in every_option_works(ana, duel.fight)["options"] if one["stunt"]} == {"main"}
    other = ana.read(f"fights/{duel.fight.pk}", stunts_for="attack:1:off")["decision"]["options"]
    assert {one["hand"] for one in other if one["stunt"]} == {"off"}


def test_a_reaction_and_a_grapple(faces):
    duel = monks()
    ana, ben, _referee = bots(duel)
    duel.prefer(1, reaction="ask")
    faces["attack"] = [HIT - 30]
    grapple = next(one for one in every_option_works(ana, duel.fight)["options"] if one["do"] == "grapple")
    faces["attack"] = [HIT - 30]
    ana.answer(duel.fight, grapple)
    assert every_option_works(ben, duel.fight)["kind"] == "reaction"


def test_a_referee_changes_a_ruling_and_names_its_injury(faces):
    duel = Duel(automatic_rulings=[]).start()
    ana, _ben, referee = bots(duel)
    faces["attack"] = [FUMBLE]
    ana.answer(duel.fight)
    asked = every_option_works(referee, duel.fight)
    assert (asked["kind"], asked["fighter"], bool(asked["effects"])) == ("ruling", None, True)
    assert refusal(referee.answer(duel.fight, "change", effects=[{"effect": "damage", "on": 5}])) == (
        422,
        "bad_effect",
    )
    effects = [
        {"effect": "damage", "on": 0, "amount": 3},
        {"effect": "injury", "on": 0, "injury": {"location": "head", "weeks": 2}},
    ]
    reply = referee.answer(duel.fight, "change", effects=effects, injury_names=["A split lip"])
    assert reply.json()["fighters"][0]["hp"] == 12 - 3
    assert list(duel.fight.posts.get(author=duel.referee).injury_names.values()) == ["A split lip"]


def test_a_complex_action_from_its_proposal_to_its_go_ahead(faces):
    duel = Duel().start()
    ana, _ben, referee = bots(duel)
    duel.prefer(0, go_ahead="ask")
    ana.answer(duel.fight, "propose", proposal={"action": "attack:1:main", "trip": True})
    terms = every_option_works(referee, duel.fight)["approval"]
    assert [(one["effect"], one["on"]) for one in terms["effects"]] == [("knock_down", 1)]
    contradictory = terms | {"harmless": True, "aim": "head"}
    assert refusal(referee.answer(duel.fight, "change", approval=contradictory)) == (422, "contradictory")
    assert (
        referee.answer(duel.fight, "change", approval=terms | {"modifier": -35}, keep_as="Sweep").status_code
        == 200
    )
    assert duel.campaign.stunts.get(modifier=-35)
    asked = every_option_works(ana, duel.fight)
    assert (asked["kind"], asked["approval"]["modifier"]) == ("go_ahead", -35)


def test_a_challenge_is_made_accepted_approved_yielded_and_closed(faces):
    duel = Duel(fights_need_approval=True)
    ana, ben, referee = bots(duel)
    path, sent = f"campaigns/{duel.campaign.pk}/challenges", {"warrior": duel.red.pk, "rival": duel.blue.pk}
    made = ana.send(path, **sent, first_blood=True, text="Dare you?")
    assert refusal(ana.post(path, **sent))[0] == 422
    duel.fight, fight = Fight.objects.get(), f"fights/{made['id']}"
    assert (duel.fight.first_blood, waits(ben)) == (True, [("challenge", made["id"])])
    assert ben.read(fight)["may_accept"] == [duel.blue.pk]
    assert refusal(ben.post(f"{fight}/accept", seen="other")) == (409, "changed")
    assert ben.send(f"{fight}/accept", seen=made["fingerprint"])["status"] == "agreed"
    assert refusal(ben.post(f"{fight}/accept")) == (409, "stale")
    assert waits(referee) == [("approval", made["id"])]
    assert referee.send(f"{fight}/approve")["status"] == "live"
    assert ana.answer(duel.fight, "yield").json()["winner"] == "blue"
    assert referee.decision(duel.fight)["kind"] == "close"
    assert referee.answer(duel.fight).json()["status"] == "closed"
    table = ana.read(f"campaigns/{duel.campaign.pk}/standings")["items"]
    assert [(one["place"], one["name"], one["wins"]) for one in table] == [(1, "Brennus", 1), (2, "Aulus", 0)]


def test_another_loadout_goes_back_to_the_challenger_and_must_be_from_this_armoury(faces):
    duel = Duel().challenge()
    (ana, ben, _referee), accept = bots(duel), f"fights/{duel.fight.pk}/accept"
    foreign = weapons(Duel().campaign).first()
    assert list(ben.post(accept, loadout={"main": foreign.pk}).json()["fields"]) == ["loadout.main"]
    assert ben.send(accept, loadout={"main": duel.blue.main_id})["status"] == "proposed"
    fight = ana.send(accept)
    assert (fight["status"], fight["fighters"][1]["loadout"]["off"]) == ("live", None)


def test_a_challenge_is_declined_and_one_to_the_house_is_answered(faces):
    duel = Duel().challenge()
    ana, ben, referee = bots(duel)
    assert ben.send(f"fights/{duel.fight.pk}/decline")["status"] == "cancelled"
    wolf = house.roll(user=duel.referee, campaign=duel.campaign, beast="wolf")
    made = ana.send(f"campaigns/{duel.campaign.pk}/challenges", warrior=duel.red.pk, rival=wolf.pk)
    assert referee.send(f"fights/{made['id']}/approve")["status"] == "live"


def test_a_summons_is_answered(faces):
    duel = Duel().start()
    cato = duel.warrior("Cato")
    call_reinforcements(user=duel.referee, fight=duel.fight, picks=[(cato, "red")])
    bot = Bot(cato.owner)
    assert waits(bot) == [("summons", duel.fight.pk)]
    fight = bot.send(f"fights/{duel.fight.pk}/summons", warrior=cato.pk, joins=True)
    assert (fight["fighters"][2]["status"], waits(bot)) == ("arriving", [])


def test_a_referee_forbids_tokens_in_the_settings(faces):
    duel = Duel().start()
    ana, settings = Bot(duel.ana), f"/campaigns/{duel.campaign.pk}/settings/"
    fields = next(
        form
        for _action, form in Forms(duel.get(duel.referee, settings)).found.values()
        if "max_rerolls" in form
    )
    duel.post(duel.referee, settings, **fields, forbids_tokens="on")
    before, talk = duel.trace, duel.campaign.remarks.instance
    for reply in (
        ana.answer(duel.fight),
        ana.post(f"fights/{duel.fight.pk}/posts", text="Hail", thread="side"),
        ana.post(f"scenes/{talk.pk}/posts", text="Hail"),
        ana.post(
            f"campaigns/{duel.campaign.pk}/challenges", warrior=duel.warrior("Spare", owner=duel.ana).pk
        ),
    ):
        assert (reply.status_code, "does not allow" in reply.json()["detail"]) == (403, True)
    assert (duel.trace, talk.posts.count(), Fight.objects.count()) == (before, 0, 1)
    assert duel.decide(duel.ana).status_code == 302
