import pytest

from campaigns.access.seats import seat_of
from campaigns.members.services.joining import ask_to_join
from campaigns.models import Role
from campaigns.settings.services import change_recruiting
from palestra.leaving.services import leave_campaign, remove_member
from tests.factories import UserFactory
from tests.notices import told
from warriors.creation.services.approval import submit
from warriors.creation.services.outfitting import set_name_and_description
from warriors.creation.services.rolling import roll_warrior
from warriors.models import Warrior


def role_on_asking(user, campaign, **asked):
    ask_to_join(user=user, campaign=campaign, **asked)
    return seat_of(user, campaign).role


def test_players_are_admitted_while_there_is_a_place(campaign, referee):
    change_recruiting(user=referee, campaign=campaign, admits_players=True, max_players=1)
    assert [role_on_asking(UserFactory(), campaign) for _ in range(2)] == ["player", None]
    assert role_on_asking(UserFactory(), campaign, role=Role.SPECTATOR) == "spectator"
    assert (len(told(referee, "joined")), campaign.join_requests.count()) == (2, 1)


def test_someone_who_left_comes_straight_back_but_someone_removed_must_ask(campaign, referee, player):
    change_recruiting(user=referee, campaign=campaign, admits_players=True)
    leave_campaign(user=player, campaign=campaign)
    assert role_on_asking(player, campaign) == "player"
    remove_member(user=referee, campaign=campaign, person=player)
    assert role_on_asking(player, campaign) is None


@pytest.mark.parametrize(
    ("automatic", "origin", "status"),
    [(True, "rolled", "active"), (True, "typed", "submitted"), (False, "rolled", "submitted")],
)
def test_only_a_rolled_warrior_skips_the_desk(campaign, referee, player, automatic, origin, status):
    change_recruiting(user=referee, campaign=campaign, approves_rolled=automatic)
    warrior = roll_warrior(user=player, campaign=campaign)
    set_name_and_description(user=player, warrior=warrior, name="Aulus", description="")
    Warrior.objects.update(origin=origin)
    submit(user=player, warrior=warrior)
    assert (Warrior.objects.get().status, len(told(referee))) == (status, int(status == "submitted"))
