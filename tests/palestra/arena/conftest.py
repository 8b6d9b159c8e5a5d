import pytest

from tests.combat.duels import script_dice
from tests.palestra.arena.climbers import Climber


@pytest.fixture
def dice(monkeypatch):
    return script_dice(monkeypatch)


@pytest.fixture
def ana(db, dice):
    """She is in her first bout."""
    return Climber(username="ana").begin()


@pytest.fixture
def ben(db, dice):
    return Climber(username="ben").begin()
