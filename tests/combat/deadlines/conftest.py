import pytest

from tests.combat.deadlines.fake_clock import FakeClock
from tests.combat.duels import Duel, script_dice


@pytest.fixture
def clock(db, time_machine):
    return FakeClock(time_machine)


@pytest.fixture
def dice(monkeypatch):
    return script_dice(monkeypatch)


@pytest.fixture
def duel(clock, dice):
    """Ana's turn has just begun."""
    return Duel().start()
