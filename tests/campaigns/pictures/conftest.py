import pytest

from tests.campaigns.scenes.tavern import Tavern


@pytest.fixture
def tavern(db):
    return Tavern()
