from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.urls import reverse

from campaigns.members.services.joining import invite
from campaigns.models import Campaign, Role
from palestra.leaving import services as leaving
from tests.factories import CampaignFactory, WarriorFactory, member
from warriors.models import Warrior


@pytest.fixture
def status(campaign, player):
    """The status of the player's warrior."""
    warrior = WarriorFactory(campaign=campaign, owner=player)
    return lambda: Warrior.objects.get(pk=warrior.pk).status


def about(name, campaign, person):
    return reverse(name, args=[campaign.pk, person.memberships.get().pk])


def test_a_player_is_warned_then_leaves(client, campaign, referee, player, roles, status):
    client.force_login(player)
    url = reverse("leave", args=[campaign.pk])
    assert "Your warriors retire" in client.get(url).text
    assert status() == "active"
    assert [client.post(url).status_code for _click in range(2)] == [302, 302]
    assert (roles(), status()) == ({"Leona": "referee"}, "retired")


def test_a_referee_is_warned_then_removes_a_player(client, campaign, referee, player, roles, status):
    client.force_login(referee)
    url = about("remove_member", campaign, player)
    assert "their warriors retire" in client.get(url).text
    assert [client.post(url).status_code for _click in range(2)] == [302, 302]
    assert (roles(), status()) == ({"Leona": "referee"}, "retired")


@pytest.mark.parametrize(("role", "after"), [("spectator", "retired"), ("referee", "active")])
def test_only_a_spectator_loses_his_warriors(client, campaign, referee, player, roles, status, role, after):
    client.force_login(referee)
    client.post(about("change_role", campaign, player), {"role": role})
    assert (roles()["Íñigo"], status()) == (role, after)


@pytest.mark.parametrize("name", ["remove_member", "change_role"])
def test_only_this_campaigns_referee_moves_its_members(client, campaign, referee, player, roles, name):
    client.force_login(player)
    assert client.post(about(name, campaign, referee), {"role": "spectator"}).status_code == 403
    other = CampaignFactory()
    client.force_login(member(other, Role.REFEREE))
    client.post(about(name, other, player), {"role": "spectator"})
    assert roles() == {"Leona": "referee", "Íñigo": "player"}


def test_the_last_referee_must_hand_over(client, campaign, referee, player, roles):
    client.force_login(referee)
    client.post(reverse("leave", args=[campaign.pk]))
    refusal = client.post(about("change_role", campaign, referee), {"role": "player"}, follow=True)
    assert "A campaign needs a referee" in refusal.text
    assert roles()["Leona"] == "referee"
    leaving.change_role(user=referee, campaign=campaign, person=player, role="referee")
    leaving.leave_campaign(user=referee, campaign=campaign)
    assert roles() == {"Íñigo": "referee"}


def test_a_removed_referee_cannot_return_by_a_referees_link(campaign, referee):
    other = member(campaign, Role.REFEREE)
    for role in ("referee", "player"):
        invite(user=other, campaign=campaign, role=role)
    leaving.remove_member(user=referee, campaign=campaign, person=other)
    assert dict(campaign.invitations.values_list("role", "revoked")) == {"referee": True, "player": False}


def test_a_failure_halfway_changes_nothing(campaign, player, roles, monkeypatch):
    def fail(**arguments):
        raise RuntimeError

    monkeypatch.setattr(leaving, "retire_all", fail)
    with pytest.raises(RuntimeError):
        leaving.leave_campaign(user=player, campaign=campaign)
    assert roles() == {"Íñigo": "player"}


@pytest.mark.django_db(transaction=True)
def test_of_two_referees_leaving_at_once_one_stays(campaign, referee, roles):
    together = Barrier(2)

    def leave(user):
        own_copy = Campaign.objects.get()
        together.wait(10)
        try:
            leaving.leave_campaign(user=user, campaign=own_copy)
        except ValidationError as refusal:
            return refusal.code
        finally:
            connection.close()
        return "left"

    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(leave, [referee, member(campaign, Role.REFEREE)])) == {"left", "last_referee"}
    assert list(roles().values()) == ["referee"]
