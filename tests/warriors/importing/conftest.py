import pytest
from django.urls import reverse

from campaigns.models import Role
from tests.factories import CampaignFactory, member


@pytest.fixture
def campaign(db):
    return CampaignFactory()


@pytest.fixture
def referee(campaign, client):
    user = member(campaign, Role.REFEREE)
    client.force_login(user)
    return user


@pytest.fixture
def send(campaign, client, referee):
    """Previews a table and confirms it, if there is anything to confirm. Returns the last reply."""

    def send(subject, table, into=campaign, **more):
        address = reverse(f"import_{subject}", args=[into.pk])
        preview = client.post(address, {"table": table, **more})
        if not preview.context.get("entries"):
            return preview
        return client.post(address, {"shown": preview.context["shown"]})

    return send
