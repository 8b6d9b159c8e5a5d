import pytest

from tests.combat.deadlines.hours import Clock
from tests.combat.duels import Duel, rig


@pytest.fixture
def clock(db, time_machine):
    return Clock(time_machine)


@pytest.fixture
def dice(monkeypatch):
    return rig(monkeypatch)


@pytest.fixture
def duel(clock, dice):
    """Ana's turn has just begun."""
    return Duel().start()
