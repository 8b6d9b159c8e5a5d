"""Services for leaving, removing a member, changing a role and archiving.

No fight is left waiting for someone who cannot answer, and all history stays.
"""

from django.db import transaction

from campaigns.access.locks import lock_as_referee
from campaigns.accounts.models import User
from campaigns.members.services.joining import delete_join_request
from campaigns.members.services.roles import drop_member, set_role
from campaigns.models import Campaign, Role
from combat.leaving.services import abandon_all, forfeit_all, hand_to_house
from warriors.creation.services.rolling import retire_all


def leave_campaign(*, user: User, campaign: Campaign) -> None:
    remove_member(user=user, campaign=campaign, person=user)


@transaction.atomic
def remove_member(*, user: User, campaign: Campaign, person: User) -> None:
    drop_member(user=user, campaign=campaign, person=person)
    if person != user:
        campaign.removals.get_or_create(user=person)
    _forfeit_and_retire(campaign, person)


@transaction.atomic
def change_role(*, user: User, campaign: Campaign, person: User, role: str) -> None:
    set_role(user=user, campaign=campaign, person=person, role=role)
    if role == Role.SPECTATOR:
        _forfeit_and_retire(campaign, person)
    elif role == Role.PLAYER:
        hand_to_house(campaign=campaign, player=person)


@transaction.atomic
def archive_campaign(*, user: User, campaign: Campaign) -> None:
    lock_as_referee(user, campaign)
    abandon_all(campaign=campaign)
    for join_request in campaign.join_requests.all():
        delete_join_request(campaign, join_request.user)
    campaign.archived = True
    campaign.save(update_fields=["archived"])


def _forfeit_and_retire(campaign: Campaign, person: User) -> None:
    # Fights first: a warrior cannot retire from the middle of one.
    forfeit_all(campaign=campaign, player=person)
    retire_all(campaign=campaign, owner=person)
