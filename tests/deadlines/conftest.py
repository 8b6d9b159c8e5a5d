import pytest

from tests.combat.fights import Duel, rig
from tests.deadlines.hours import Clock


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
