"""Matches that wait: for a warrior who is busy, or for the worker."""

import pytest

from combat.challenges.services.duels import accept, challenge
from combat.challenges.services.places import Candidate
from combat.engine.state import Terms
from combat.models import Fight, Post
from combat.services.automatic import TURNS_AT_ONCE
from combat.tournaments import progress, services
from combat.tournaments.unattended import make_unattended_fights
from tests.combat.duels import words
from tests.combat.tournaments.driver import TournamentDriver
from tests.notices import told

pytestmark = pytest.mark.django_db


def house_cup(entrants):
    cup = TournamentDriver(2, automatic_rulings=["close"])
    cup.tournament.contenders.all().delete()
    cup.warriors = [cup.warrior(f"Lion {n}", house=True, owner=None) for n in range(entrants)]
    for warrior in cup.warriors:
        services.sign_up(user=cup.referee, tournament=cup.tournament, warrior=warrior)
    return cup.open()


@pytest.mark.django_db(transaction=True)
def test_the_worker_plays_the_house_and_the_page_shows_how_far():
    cup = house_cup(3)
    assert not Fight.objects.exists()
    assert "being played: 1 of 3 decided" in words(cup.get(cup.referee))
    seen = cup.bracket.fingerprint
    make_unattended_fights()
    assert (cup.bracket.tournament.status, Fight.objects.filter(status="closed").count()) == ("finished", 2)
    fresh = cup.get(cup.referee, f"?seen={seen}", headers={"HX-Request": "true"})
    assert ("Champion" in words(fresh), "<progress" in fresh.text) == (True, False)


def test_one_transaction_plays_a_few_turns_of_one_fight(dice):
    """Every blow misses, so the fight lasts its 30 rounds."""
    cup = house_cup(4)
    progress.advance(cup.tournament, by_worker=True)
    fight = Fight.objects.get()
    assert (fight.status, fight.unattended) == ("live", True)
    assert Post.objects.filter(combatant__isnull=False).count() == TURNS_AT_ONCE


def test_a_request_makes_a_few_fights_and_the_worker_the_rest(monkeypatch):
    monkeypatch.setattr(progress, "FIGHTS_AT_ONCE", 1)
    cup = TournamentDriver().open()
    assert cup.called == [(1, 4)]
    make_unattended_fights()
    assert (cup.called, cup.tournament.unattended) == ([(1, 4), (2, 3)], False)


@pytest.mark.parametrize("format", ["knockout", "round_robin"])
def test_a_match_that_waits_says_for_whom(format):
    cup = TournamentDriver(2, format)
    cato = cup.warrior("Cato")
    other = challenge(user=cup.ana, entry=Candidate(cup.red), rival=cato, terms=Terms())
    accept(user=cato.owner, fight=other, entry=Candidate(cato))
    cup.open().advance()
    why = "Aulus has to finish another fight first."
    assert told(cup.ben) == [f"Your match in Ludi has to wait | {why}"]
    assert why in words(cup.get(cup.ben))
    cup.close(other, "red")
    assert told(cup.ben) == ["Confirm your match: Aulus against Brennus (Ludi)"]
