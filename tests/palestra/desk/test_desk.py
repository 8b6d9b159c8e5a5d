from datetime import timedelta

import pytest
from django.utils import timezone

from combat.engine.effects import Effect
from combat.refereeing.services.undo import undo
from combat.templatetags.fights import waited
from palestra.home.selectors import waiting_count
from tests.combat.duels import Duel, Forms, words

pytestmark = pytest.mark.django_db


def test_a_ruling_is_made_from_the_desk():
    duel = Duel().start()
    duel.decide(duel.ana, option="propose", text="I vault the wall")
    assert "I vault the wall" in words(duel.get(duel.referee, "/desk/"))
    form = duel.form(duel.referee, f"decision-{duel.fight.pk}", "/desk/")
    assert duel.post(duel.referee, "decide/", **form).url == "/desk/"
    assert duel.waiting == ("go_ahead", duel.ana)
    assert duel.get(duel.referee, "/desk/").context["is_clear"]


def test_the_desk_confirms_a_ruling_and_the_fight_page_does_not_need_to(client):
    duel = Duel().start()
    client.force_login(duel.referee)
    for origin, confirmed in (({"next": "/desk/"}, True), ({}, False)):
        duel.decide(duel.ana, option="propose", text="I vault the wall")
        ruling = {"decision": duel.state.decision.id, "option": "refuse", "text": "No", **origin}
        shown = client.post(duel.url + "decide/", ruling, follow=True).text
        assert ("Your decision is made in Aulus" in shown) == confirmed


@pytest.mark.parametrize(
    ("minutes", "said"), [(0, "just now"), (5, "waiting for 5\xa0minutes"), (135, "waiting for 2\xa0hours")]
)
def test_a_wait_is_told_in_one_unit_and_never_as_no_minutes(minutes, said):
    assert waited(timezone.now() - timedelta(minutes=minutes)) == said


def test_a_fight_to_approve_is_on_its_referees_desk_alone():
    duel = Duel(fights_need_approval=True).start()
    assert duel.url + "approve/" in words(duel.get(duel.referee, "/desk/"))
    assert duel.get(Duel().referee, "/desk/").context["is_clear"]


def test_a_private_question_waits_until_it_is_answered():
    duel = Duel().start()
    duel.post(duel.ana, "aside/", text="May I?", private="on")
    duel.post(duel.referee, "aside/", text="About something else", to=duel.ben.pk)
    assert waiting_count(duel.referee) == 1
    duel.post(duel.referee, "aside/", text="You may", to=duel.ana.pk)
    assert waiting_count(duel.referee) == 0


@pytest.mark.parametrize("press", [{"more": "1"}, {}], ids=["another effect", "error"])
def test_a_ruling_that_is_not_finished_stays_on_the_desk(press):
    duel = Duel().start()
    duel.decide(duel.ana, option="propose")
    name = f"decision-{duel.fight.pk}"
    address, form = Forms(duel.get(duel.referee, "/desk/")).found[name]
    form |= {"option": "change", "text": "Go on", "effect0-effect": "damage"}

    response = duel.post(duel.referee, address, **form | press)

    assert (response.status_code, response.templates[0].name) == (422, "palestra/desk/desk.html")
    address, again = Forms(response).found[name]
    assert (again["text"], again["effect0-effect"], again["effect1-on"]) == ("Go on", "damage", "1")
    assert duel.post(duel.referee, address, **again | {"effect0-amount": 2}).url == "/desk/"
    assert duel.waiting == ("go_ahead", duel.ana)


def test_the_proposal_is_shown_after_an_undo_or_an_intervention():
    duel = Duel().start()
    duel.decide(duel.ana, option="propose", text="I vault the wall")
    duel.decide(duel.referee, option="refuse", text="Too high")
    undo(user=duel.referee, fight=duel.fight, to=2, reason="On second thoughts")

    desk = words(duel.get(duel.referee, "/desk/"))
    assert [said in desk for said in ("I vault the wall", "Too high", "second thoughts")] == [
        True,
        False,
        True,
    ]
    duel.impose(Effect("fatigue", 1, amount=1))
    assert "I vault the wall" in words(duel.get(duel.referee, "/desk/"))
