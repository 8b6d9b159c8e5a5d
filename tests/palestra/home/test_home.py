import pytest

from palestra.home.selectors import waiting_count
from tests.combat.duels import Duel, script_dice, words

pytestmark = pytest.mark.django_db


def counts(duel):
    return [waiting_count(user) for user in (duel.ana, duel.ben, duel.referee)]


def test_a_challenge_waits_for_the_rival():
    duel = Duel().challenge()
    assert counts(duel) == [0, 1, 0]
    assert duel.get(duel.ben, "/").context["waiting"] == [duel.fight]


def test_home_and_the_count_follow_the_turn(monkeypatch):
    script_dice(monkeypatch)
    duel = Duel().start()
    assert counts(duel) == [1, 0, 0]
    duel.decide(duel.ana)
    assert counts(duel) == [0, 1, 0]
    home = duel.get(duel.ana, "/").context
    assert (home["waiting"], home["fights"]) == ([], [duel.fight])


def test_the_front_page_lists_only_public_campaigns():
    shown, hidden = Duel(name="Open sand"), Duel(name="Closed doors", public=False)
    page = words(shown.get(None, "/"))
    assert (shown.campaign.name in page, hidden.campaign.name in page) == (True, False)
