import pytest

from tests.combat.encounters.staged import Stage


@pytest.fixture
def stage(db, dice):
    return Stage()
