import pytest
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from campaigns.members import selectors as members
from campaigns.models import Campaign, Member, Role
from tests.factories import CampaignFactory
from warriors.models import Armour


def test_the_founder_referees_a_campaign_with_an_armoury(client, stranger):
    client.force_login(stranger)
    for _click in range(2):
        response = client.post(reverse("found"), {"name": "¡¡!!"})
    campaign = members.refereed_by(stranger).get()
    assert (campaign.name, campaign.public, response.url) == ("¡¡!!", False, campaign.get_absolute_url())
    assert Armour.objects.filter(campaign=campaign).count() == 8


@pytest.mark.parametrize("name", ["  ", "x" * 81, "a\0"])
def test_a_bad_name_keeps_the_description(client, stranger, name):
    client.force_login(stranger)
    response = client.post(reverse("found"), {"name": name, "description": "Sand and wind"})
    assert (response.status_code, Campaign.objects.count()) == (422, 0)
    assert "Sand and wind" in response.text


def test_each_list_holds_only_its_own_campaigns(campaign, referee, player):
    private, archived = CampaignFactory(name="B", public=False), CampaignFactory(name="A", archived=True)
    for other in (private, archived, CampaignFactory(practice=True)):
        Member.objects.create(campaign=other, user=referee, role=Role.REFEREE)
    assert list(members.public_campaigns()) == [campaign]
    assert list(members.refereed_by(referee)) == [campaign, private]
    assert list(members.campaigns_of(referee)) == [campaign, private, archived]
    assert [(c.role, c.member_count) for c in members.campaigns_of(player)] == [("player", 2)]
    assert not members.refereed_by(player)
    assert not members.campaigns_of(AnonymousUser())
