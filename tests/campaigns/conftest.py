import pytest

from campaigns.models import Role
from tests.factories import CampaignFactory, UserFactory, member


@pytest.fixture
def campaign(db):
    return CampaignFactory(name="Arena of Tarraco")


@pytest.fixture
def referee(campaign):
    return member(campaign, Role.REFEREE, username="Leona")


@pytest.fixture
def player(campaign):
    return member(campaign, username="Íñigo")


@pytest.fixture
def stranger(db):
    return UserFactory(username="李慕白")


@pytest.fixture
def roles(campaign):
    return lambda: dict(campaign.members.values_list("user__username", "role"))
