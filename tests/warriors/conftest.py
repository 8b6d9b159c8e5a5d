import pytest

from tests.factories import WarriorFactory, martial_campaign


@pytest.fixture
def monk(db, client):
    """Signed in, with Martial Arts 90 and 12 weeks. Manipulation is 5 and agility 1."""
    warrior = WarriorFactory(campaign=martial_campaign(), skill_gains={"martial_arts": 90}, weeks=12)
    client.force_login(warrior.owner)
    return warrior


@pytest.fixture
def faces(monkeypatch):
    """The dice to come, in order."""
    queue = []
    monkeypatch.setattr("warriors.sheets.services.changes.randbelow", lambda sides: queue.pop(0) - 1)
    return queue
