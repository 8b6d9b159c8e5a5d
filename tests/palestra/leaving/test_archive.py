import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from campaigns.members.selectors import public_campaigns
from campaigns.members.services.joining import ask_to_join, invite
from palestra.leaving.services import archive_campaign, leave_campaign


def test_archive_and_restore(client, campaign, referee):
    client.force_login(referee)
    url = reverse("archive_campaign", args=[campaign.pk])
    assert "called off" in client.get(url).text
    assert "Restore the campaign" in client.post(url, follow=True).text
    assert not public_campaigns()
    client.post(reverse("restore_campaign", args=[campaign.pk]))
    assert list(public_campaigns()) == [campaign]


def test_nobody_joins_an_archived_campaign(client, campaign, referee, stranger):
    link = invite(user=referee, campaign=campaign, role="player")
    archive_campaign(user=referee, campaign=campaign)
    assert client.get(link.get_absolute_url()).status_code == 404
    with pytest.raises(ValidationError, match="archived"):
        ask_to_join(user=stranger, campaign=campaign)


def test_the_last_referee_may_leave_once_it_is_archived(campaign, referee, roles):
    archive_campaign(user=referee, campaign=campaign)
    leave_campaign(user=referee, campaign=campaign)
    assert roles() == {}
