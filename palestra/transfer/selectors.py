"""Finding the people who have yet to follow their campaign."""

from collections import defaultdict
from dataclasses import dataclass

from campaigns.models import Campaign, Role
from palestra.transfer.models import Arrival, Placeholder
from warriors.models import Warrior


@dataclass(frozen=True)
class Awaited:
    """A person who has not yet claimed his place. With no `role`, his link gives him only what he wrote."""

    placeholder: Placeholder
    role: Role | None
    warriors: list[Warrior]


def placeholder_by_token(token: str) -> Placeholder | None:
    arrived = Placeholder.objects.exclude(campaign__in=Arrival.objects.values("campaign"))
    return arrived.select_related("campaign", "user").filter(token=token).first()


def awaited_in(campaign: Campaign, only: Placeholder | None = None) -> list[Awaited]:
    """The members first, and then those who had left, each by name."""
    placeholders = campaign.placeholders.filter(**{"pk": only.pk} if only else {})
    users = placeholders.values("user")
    roles = {
        user: Role(role) for user, role in campaign.members.filter(user__in=users).values_list("user", "role")
    }
    warriors = defaultdict(list)
    for warrior in campaign.warriors.filter(owner__in=users, status__in=Warrior.LIVING).order_by(
        "search_name"
    ):
        warriors[warrior.owner_id].append(warrior)
    found = [
        Awaited(one, roles.get(one.user_id), warriors[one.user_id])
        for one in placeholders.select_related("user")
    ]
    return sorted(found, key=lambda one: (not one.role, one.placeholder.user.name_key))
