import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from campaigns.members.services.joining import invite
from campaigns.models import Campaign

FORM = {"name": "Emerita", "fights_need_approval": "on", "max_living_warriors": 1, "max_rerolls": 0}
FOR_REFEREES = ["campaign_settings", "house_rules", "invite", "archive_campaign", "restore_campaign"]
FOR_READERS = ["members", "talk", "ask_to_join", "leave"]


def test_a_referee_changes_the_settings(client, campaign, referee):
    client.force_login(referee)
    client.post(reverse("campaign_settings", args=[campaign.pk]), FORM)
    stored = Campaign.objects.values_list(*FORM, "public").get()
    assert stored == ("Emerita", True, 1, 0, False)


@pytest.mark.parametrize("limit", [0, 10**30, "many"])
def test_an_impossible_limit_is_refused(client, campaign, referee, limit):
    client.force_login(referee)
    response = client.post(
        reverse("campaign_settings", args=[campaign.pk]), FORM | {"max_living_warriors": limit}
    )
    assert list(response.context["form"].errors) == ["max_living_warriors"]


@pytest.mark.parametrize("name", FOR_REFEREES)
def test_a_player_manages_nothing(client, campaign, player, name):
    client.force_login(player)
    assert client.post(reverse(name, args=[campaign.pk]), FORM).status_code == 403


@pytest.mark.parametrize("name", FOR_REFEREES + FOR_READERS)
def test_a_private_campaign_looks_like_none_at_all(client, campaign, stranger, name):
    Campaign.objects.update(public=False)
    client.force_login(stranger)
    send = client.get if name in FOR_READERS else client.post
    assert [send(reverse(name, args=[pk])).status_code for pk in (campaign.pk, 10**30)] == [404, 404]


def test_a_practice_ground_takes_no_members_or_settings(client, campaign, referee):
    Campaign.objects.update(practice=True)
    client.force_login(referee)
    assert client.post(reverse("campaign_settings", args=[campaign.pk]), FORM).status_code == 404
    with pytest.raises(PermissionDenied):
        invite(user=referee, campaign=campaign, role="player")
