import pytest

from tests.combat.duels import Duel, rig


@pytest.fixture
def dice(monkeypatch):
    return rig(monkeypatch)


@pytest.fixture
def duel(db, dice):
    return Duel().start()
