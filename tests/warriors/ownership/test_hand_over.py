import pytest
from django.test import Client
from django.urls import reverse

from campaigns.models import Role
from tests.factories import PASSWORD, UserFactory, WarriorFactory, member
from warriors.models import Claim


@pytest.fixture
def warrior(campaign, referee):
    campaign.public = False
    campaign.save()
    return WarriorFactory(campaign=campaign, owner=None)


@pytest.fixture
def link(client, warrior):
    listed = client.post(reverse("claim_link", args=[warrior.pk]), follow=True)
    address = Claim.objects.get().get_absolute_url()
    assert address in listed.text
    return address


def owner_of(warrior):
    warrior.refresh_from_db()
    return warrior.owner


def test_a_newcomer_signs_up_and_claims_once(campaign, warrior, link):
    guest = Client()
    assert f"?next={link}" in guest.get(link).text
    details = {"username": "ana", "email": "ana@example.org", "password1": PASSWORD, "password2": PASSWORD}
    assert guest.post(reverse("account_signup"), details | {"next": link}).url == link
    assert owner_of(warrior) is None
    assert "Claimed by a player." in guest.post(link, follow=True).text
    assert campaign.members.get(user=owner_of(warrior)).role == Role.PLAYER
    assert guest.post(link).status_code == 404


def test_claiming_never_lowers_a_role(client, campaign, referee, warrior, link):
    client.post(link)
    assert (owner_of(warrior), campaign.members.get().role) == (referee, Role.REFEREE)


def test_a_revoked_link_admits_nobody(client, campaign, warrior, link):
    client.post(reverse("claim_link", args=[warrior.pk]), {"revoke": 1})
    client.force_login(UserFactory())
    assert (client.post(link).status_code, campaign.members.count()) == (404, 1)


def test_a_claim_keeps_to_the_limit_of_warriors(client, campaign, warrior, link):
    player = member(campaign)
    WarriorFactory.create_batch(3, campaign=campaign, owner=player)
    client.force_login(player)
    assert "as many living warriors" in client.post(link, follow=True).text
    assert owner_of(warrior) is None


def test_a_transfer_goes_only_to_a_player_and_ends_the_link(client, campaign, warrior, link):
    address, player = reverse("hand_over", args=[warrior.pk]), member(campaign)
    for stranger in (UserFactory(), member(campaign, Role.SPECTATOR)):
        assert client.post(address, {"owner": stranger.pk}).status_code == 422
    client.post(address, {"owner": player.pk})
    assert owner_of(warrior) == player
    client.post(address, {"owner": ""})
    assert (owner_of(warrior), client.get(link).status_code) == (None, 404)


@pytest.mark.parametrize("engaged", [False, True])
def test_only_a_free_warrior_is_transferred_or_retired(client, referee, warrior, engaged):
    warrior.engaged = engaged
    warrior.save()
    for data in ({"owner": referee.pk}, {"retire": 1}):
        client.post(reverse("hand_over", args=[warrior.pk]), data)
    assert (owner_of(warrior), warrior.status) == ((None, "active") if engaged else (referee, "retired"))


def test_a_player_sees_no_link_and_hands_over_nobody(client, campaign, warrior, link):
    client.force_login(member(campaign))
    assert client.get(reverse("claims", args=[campaign.pk])).status_code == 403
    assert {
        client.post(reverse(name, args=[warrior.pk])).status_code for name in ("claim_link", "hand_over")
    } == {403}


def test_the_roster_leads_a_referee_to_the_links_and_the_tables(client, campaign, warrior):
    roster = client.get(reverse("roster", args=[campaign.pk])).text
    for name in ("claims", "import_warriors", "export_warriors"):
        assert reverse(name, args=[campaign.pk]) in roster
