import pytest

from tests.campaigns.scenes.tavern import Tavern


@pytest.fixture
def inn(db):
    return Tavern()
