import pytest
from bs4 import BeautifulSoup
from django.core.exceptions import ValidationError
from django.urls import reverse

from campaigns.members.services.joining import accept_invitation, ask_to_join, invite, revoke_invitation
from campaigns.models import Campaign, Invitation
from tests.factories import PASSWORD


@pytest.fixture
def link(campaign, referee):
    return invite(user=referee, campaign=campaign, role="player")


def test_only_referees_see_the_links(client, campaign, referee, player):
    client.force_login(referee)
    shown = client.post(reverse("invite", args=[campaign.pk]), {"role": "spectator"}, follow=True)
    token = Invitation.objects.get(role="spectator").token
    assert f"http://testserver/invitations/{token}/" in shown.text
    client.force_login(player)
    assert token not in client.get(reverse("members", args=[campaign.pk])).text


def test_a_newcomer_signs_up_and_joins_a_private_campaign(client, link, roles):
    Campaign.objects.update(public=False)
    page = BeautifulSoup(client.get(link.get_absolute_url()).text, "html.parser")
    form = {"username": "Ana", "email": "ana@example.org", "password1": PASSWORD, "password2": PASSWORD}
    returned = client.post(page.find("a", string="Sign up to join")["href"], form).url
    client.get(returned)
    assert "Ana" not in roles()
    client.post(returned)
    assert roles()["Ana"] == "player"


def test_a_revoked_link_tells_nothing(client, campaign, link, referee, stranger, roles):
    client.force_login(referee)
    client.post(reverse("revoke_invitation", args=[campaign.pk, link.pk]))
    client.force_login(stranger)
    response = client.post(link.get_absolute_url())
    assert (response.status_code, list(roles())) == (404, ["Leona"])
    assert campaign.name not in response.text


def test_a_link_revoked_a_moment_before_is_refused(link, referee, stranger):
    revoke_invitation(user=referee, invitation=Invitation.objects.get())
    with pytest.raises(ValidationError, match="no longer works"):
        accept_invitation(user=stranger, invitation=link)


def test_a_link_raises_a_role_and_never_lowers_one(campaign, link, referee, player, roles):
    accept_invitation(user=referee, invitation=link)
    accept_invitation(user=player, invitation=invite(user=referee, campaign=campaign, role="referee"))
    assert roles() == {"Leona": "referee", "Íñigo": "referee"}


def test_joining_by_link_settles_a_request(campaign, link, stranger):
    ask_to_join(user=stranger, campaign=campaign)
    accept_invitation(user=stranger, invitation=link)
    assert not campaign.join_requests.exists()


def test_an_unknown_role_makes_no_link(client, campaign, referee):
    client.force_login(referee)
    client.post(reverse("invite", args=[campaign.pk]), {"role": "emperor"})
    assert not Invitation.objects.exists()
