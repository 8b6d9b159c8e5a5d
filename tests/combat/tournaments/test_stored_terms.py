"""A tournament never stops making fights without saying why."""

import pytest
from django.core.exceptions import ValidationError

from combat.models.tournaments import Tournament
from combat.tournaments.unattended import make_unattended_fights
from palestra.hosting.worker import advance_tournaments
from tests.combat.tournaments.driver import TournamentDriver
from warriors.models import Warrior

pytestmark = pytest.mark.django_db


def stalled(round_limit):
    """Under way, with no fight made for its one match."""
    games = TournamentDriver(entrants=2).open()
    games.match(1, 2).fight.delete()
    Tournament.objects.update(round_limit=round_limit)
    return games


def test_one_stored_with_too_many_rounds_plays_on_with_the_most():
    games = stalled(500)
    advance_tournaments()
    assert games.match(1, 2).fight.round_limit == 100
    assert "100 rounds at most" in games.get(games.referee).text


def test_an_unexpected_refusal_is_raised_and_the_worker_logs_it(caplog):
    games = stalled(0)
    with pytest.raises(ValidationError, match="from 1 to 100 rounds"):
        games.advance()
    advance_tournaments()
    assert "from 1 to 100 rounds" in caplog.text


def test_a_house_warrior_taken_by_another_fight_only_delays_the_match():
    games = stalled(20)
    Warrior.objects.update(house=True, owner=None)
    games.advance()
    Warrior.objects.filter(pk=games.red.pk).update(engaged=True)
    make_unattended_fights()
    assert not games.campaign.fights.exists()
    Warrior.objects.update(engaged=False)
    games.advance()
    make_unattended_fights()
    assert games.campaign.fights.exists()
