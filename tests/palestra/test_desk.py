import pytest

from palestra.selectors.waiting import waiting_count
from tests.combat.fights import Duel, words

pytestmark = pytest.mark.django_db


def test_a_ruling_is_made_from_the_desk():
    duel = Duel().start()
    duel.decide(duel.ana, option="propose", text="I vault the wall")
    assert "I vault the wall" in words(duel.get(duel.referee, "/desk/"))
    form = duel.form(duel.referee, f"decision-{duel.fight.pk}", "/desk/")
    assert duel.post(duel.referee, "decide/", **form).url == "/desk/"
    assert duel.waiting == ("go_ahead", duel.ana)
    assert duel.get(duel.referee, "/desk/").context["is_clear"]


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
