import pytest

from tests.palestra.search.searching import Searchers


@pytest.fixture
def tavern(db):
    return Searchers()
