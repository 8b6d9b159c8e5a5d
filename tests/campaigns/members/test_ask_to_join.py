import pytest
from django.urls import reverse

from campaigns.members.services.joining import ask_to_join
from campaigns.models import Role
from tests.factories import CampaignFactory, member


def test_ask_twice_then_withdraw(client, campaign, stranger):
    client.force_login(stranger)
    for _click in range(2):
        client.post(reverse("ask_to_join", args=[campaign.pk]), {"role": "player"})
    assert campaign.join_requests.count() == 1
    assert "You have asked to join" in client.get(reverse("members", args=[campaign.pk])).text
    client.post(reverse("withdraw_join_request", args=[campaign.pk]))
    assert not campaign.join_requests.exists()


def test_nobody_asks_to_be_a_referee(client, campaign, stranger):
    client.force_login(stranger)
    assert client.post(reverse("ask_to_join", args=[campaign.pk]), {"role": "referee"}).status_code == 422


@pytest.mark.parametrize(("answer", "role"), [("accept", "spectator"), ("decline", None)])
def test_the_first_answer_stands(client, campaign, referee, stranger, roles, answer, role):
    asked = ask_to_join(user=stranger, campaign=campaign, role="spectator", message="<b>Ave</b>")
    client.force_login(referee)
    assert "&lt;b&gt;Ave" in client.get(reverse("members", args=[campaign.pk])).text
    ids = [campaign.pk, asked.pk]
    assert client.post(reverse(f"{answer}_join_request", args=ids), {"next": "/desk/"}).url == "/desk/"
    assert "already been answered" in client.post(reverse("accept_join_request", args=ids), follow=True).text
    assert roles().get("李慕白") == role


def test_another_campaigns_referee_cannot_answer(client, campaign, stranger):
    asked = ask_to_join(user=stranger, campaign=campaign)
    other = CampaignFactory()
    client.force_login(member(other, Role.REFEREE))
    client.post(reverse("accept_join_request", args=[other.pk, asked.pk]))
    assert not stranger.memberships.exists()
