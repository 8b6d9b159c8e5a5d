from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from combat.models import Fight
from tests.combat.duels import HIT, Duel, words


def test_one_post_resolves_a_whole_exchange(duel, dice):
    dice.update(attack=[HIT], damage=[2])
    assert duel.decide(duel.ana, text="I lunge").status_code == 302
    # A gladius deals 1d6+1, and he has 12 HP and no armour.
    assert duel.state.fighters[1].hp == 9
    assert duel.waiting == ("turn", duel.ben)
    assert duel.fight.posts.get(number=2).text == "I lunge"
    assert duel.fight.thread_length == 2


def test_a_turn_sent_twice_is_played_once(duel):
    form = duel.form(duel.ana) | {"text": "I lunge"}
    duel.post(duel.ana, "decide/", **form)
    before = duel.trace
    assert duel.post(duel.ana, "decide/", **form)["Location"] == duel.url + "#post-2"
    page = words(duel.get(duel.ana))
    assert ("had already arrived" in page, page.count("I lunge"), duel.trace) == (True, 1, before)


@pytest.mark.parametrize(("text", "status"), [("I lunge", 302), ("I lunge, and roar", 422)])
def test_a_turn_sent_again_from_another_tab_is_told_that_it_was_played(duel, text, status):
    other_tab = duel.form(duel.ana) | {"text": text}
    duel.decide(duel.ana, text="I lunge")
    before, response = duel.trace, duel.post(duel.ana, "decide/", **other_tab)
    page = words(response if status == 422 else duel.get(duel.ana))
    assert (response.status_code, duel.trace, page.count(text)) == (status, before, 1)
    assert "was played in #2" in page
    assert "No die was rolled" not in page


@pytest.mark.django_db(transaction=True)
def test_a_turn_sent_twice_at_the_same_instant_is_played_once(dice):
    duel, together = Duel().start(), Barrier(2)
    form, tabs = duel.form(duel.ana), [Client(), Client()]
    for tab in tabs:
        tab.force_login(duel.ana)

    def send(tab):
        together.wait()
        try:
            return tab.post(duel.url + "decide/", form).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(send, tabs)) == [302, 302]
    assert duel.trace[:2] == (1, 2)


def test_a_request_that_fails_halfway_saves_nothing_and_rolls_the_same_again(db, monkeypatch):
    duel, lost = Duel().start(), []

    def fail(locked, before):
        lost.extend(locked.post.events.order_by("sequence").values_list("data", flat=True))
        raise RuntimeError

    before = duel.trace
    with monkeypatch.context() as patch:
        patch.setattr("combat.services.pipeline.store", fail)
        with pytest.raises(RuntimeError):
            duel.decide(duel.ana)
    assert duel.trace == before
    duel.decide(duel.ana)
    assert [event.data for event in duel.fight.posts.get(number=2).events.order_by("sequence")] == lost


@pytest.mark.parametrize(
    ("who", "bad", "reason"),
    [
        ("ben", {}, "not your turn"),
        ("referee", {}, "not your turn"),
        ("ana", {"decision": "9" * 30}, "answered already"),
        ("ana", {"option": "attack:0:main"}, "not one of the choices"),
        ("ana", {"option": "\0"}, "Null characters"),
        ("ana", {"option": "propose", "proposal-action": "fly"}, "needs mending"),
        ("ana", {"text": "My words" + "x" * 20_000}, "the limit is 20000"),
    ],
)
def test_bad_input_gets_its_reason_rolls_nothing_and_loses_nothing(duel, who, bad, reason):
    before, form = duel.trace, duel.form(duel.ana) | {"text": "My words"} | bad
    response = duel.post(getattr(duel, who), "decide/", **form)
    assert (response.status_code, duel.trace) == (422, before)
    assert reason in words(response)
    assert form["text"] in words(response)


def test_a_refusal_is_in_the_readers_language(duel):
    browser = Client(headers={"accept-language": "es"})
    browser.force_login(duel.ben)
    page = words(browser.post(duel.url + "decide/", duel.form(duel.ana)))
    assert "not your turn" not in page
    assert "ningún dado" in page


@pytest.mark.parametrize("damage", [{"snapshot": ""}, {"snapshot": "[1]"}, {"snapshot_version": "old"}])
def test_a_missing_or_outdated_snapshot_is_rebuilt(duel, dice, damage):
    dice.update(attack=[HIT])
    duel.decide(duel.ana)
    before = duel.state
    Fight.objects.update(**damage)
    assert duel.state == before
    assert duel.decide(duel.ben).status_code == 302
