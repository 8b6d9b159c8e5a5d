import pytest

from tests.combat.duels import Duel, script_dice


@pytest.fixture
def dice(monkeypatch):
    return script_dice(monkeypatch)


@pytest.fixture
def duel(db, dice):
    return Duel().start()
