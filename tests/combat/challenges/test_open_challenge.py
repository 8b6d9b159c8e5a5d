import pytest

from combat.models import Fight
from tests.combat.challenges.test_challenge import accept, send_challenge
from tests.combat.duels import Duel, words
from tests.notices import told

pytestmark = pytest.mark.django_db


def sent(**changes):
    duel = Duel()
    send_challenge(duel, **changes)
    duel.fight = Fight.objects.get()
    duel.url = duel.fight.get_absolute_url()
    return duel


@pytest.fixture
def taken():
    duel = sent(rival="", phrase="Alea")
    accept(duel, duel.ben, off="", phrase="iacta")
    return duel


def places(duel):
    return list(duel.now.combatants.values_list("name", "accepted"))


def test_the_challengers_phrase_is_in_the_dice_though_the_rival_accepts_at_once():
    duel = sent(phrase="Alea")
    accept(duel, duel.ben, phrase="iacta")
    assert duel.state.setup.phrases == ("Alea", "iacta")


def test_a_bad_phrase_makes_no_challenge():
    assert send_challenge(Duel(), phrase="x" * 101).status_code == 422
    assert not Fight.objects.exists()


def test_the_challenger_sees_the_taker_and_is_asked(taken):
    assert (taken.now.status, places(taken)) == ("proposed", [("Aulus", False), ("Brennus", True)])
    assert "Brennus takes up your challenge" in words(taken.get(taken.ana))
    assert len(told(taken.ana, "taken_up")) == 1
    accept(taken, taken.ana)
    assert (taken.state.setup.phrases, taken.state.fighters[1].off) == (("Alea", "iacta"), None)


def test_he_may_choose_to_take_the_first_comer():
    duel = sent(rival="", first_comer="on")
    accept(duel, duel.ben)
    assert duel.now.status == "live"


def test_refusing_tells_the_taker_and_a_second_send_spares_the_next(taken):
    form = taken.form(taken.ana, "turn-away")
    taken.post(taken.ana, "turn-away/", **form)
    assert (taken.now.status, places(taken), told(taken.ana)) == ("proposed", [("Aulus", True)], [])
    assert told(taken.ben) == [
        "Brennus no longer has a place in the fight"
        " | The challenger turned down that warrior or that loadout."
    ]
    accept(taken, taken.warrior("Cato").owner)
    taken.post(taken.ana, "turn-away/", **form)
    assert places(taken) == [("Aulus", False), ("Cato", True)]


def test_accepting_one_taker_does_not_accept_another(taken):
    form = taken.form(taken.ana, "accept")
    taken.post(taken.ben, "call-off/")
    assert (taken.now.status, places(taken)) == ("proposed", [("Aulus", True)])
    accept(taken, taken.warrior("Cato").owner)
    assert taken.post(taken.ana, "accept/", **form).status_code == 422
    assert taken.now.status == "proposed"


def test_it_is_not_made_again_while_a_taker_waits(taken):
    assert send_challenge(taken, rival="").status_code == 422
