"""Queries for warriors, and for who may own, claim or change them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet, prefetch_related_objects
from django.shortcuts import get_object_or_404

from campaigns.access.seats import Seat, Viewer, visible_seat
from campaigns.accounts.models import User
from campaigns.models import Campaign, Member, Role
from campaigns.sql.rows import load_related, row_or_404
from warriors.models import Armour, Claim, Warrior, Weapon
from warriors.sheets.selectors.numbers import SLOTS


@dataclass(frozen=True)
class Allowance:
    """What one player has used of a campaign's limits. `rerolls` counts the untried warriors given up."""

    campaign: Campaign
    living: int
    rerolls: int

    @property
    def has_room(self) -> bool:
        return self.living < self.campaign.max_living_warriors

    @property
    def rerolls_left(self) -> int:
        return max(0, self.campaign.max_rerolls - self.rerolls)

    @property
    def overdrawn(self) -> bool:
        """Whether the player is over the limit.

        Leaving a campaign gives up warriors even with no rerolls left.
        """
        return self.rerolls > self.campaign.max_rerolls


def _warriors() -> QuerySet[Warrior]:
    rows = Warrior.objects.select_related("campaign", "owner", *SLOTS).prefetch_related("injuries", "styles")
    return rows.order_by("name", "pk")


def visible_warrior(viewer: Viewer, warrior_id: int) -> tuple[Warrior, Seat]:
    """A warrior with his owner, kit, injuries and styles, or a 404 if the viewer may not see him."""
    warrior = row_or_404(Warrior, warrior_id)
    load_related([warrior], "campaign", Campaign)
    seat = visible_seat(viewer, warrior.campaign)
    for name, model in (("owner", User), ("main", Weapon), ("off", Weapon), ("armour", Armour)):
        load_related([warrior], name, model)
    prefetch_related_objects([warrior], "injuries", "styles")
    return warrior, seat


def portrayed_warrior(viewer: Viewer, warrior_id: int) -> Warrior:
    """A visible warrior who has a portrait. Kit and injuries are not loaded, since a roster asks for many."""
    portrayed = Warrior.objects.select_related("campaign").exclude(portrait="")
    warrior = get_object_or_404(portrayed, pk=warrior_id)
    visible_seat(viewer, warrior.campaign)
    return warrior


def all_warriors(campaign: Campaign) -> QuerySet[Warrior]:
    """All of a campaign's warriors, including drafts and discarded rolls."""
    return _warriors().filter(campaign=campaign)


def roster(campaign: Campaign) -> QuerySet[Warrior]:
    """The active warriors, best record first."""
    active = all_warriors(campaign).filter(status=Warrior.Status.ACTIVE)
    return active.order_by("-wins", "losses", "name", "pk")


def free_warriors(campaign: Campaign) -> QuerySet[Warrior]:
    """The active warriors who are in no fight."""
    return all_warriors(campaign).filter(status=Warrior.Status.ACTIVE, engaged=False)


def living_warriors(campaign: Campaign, viewer: User | None) -> QuerySet[Warrior]:
    """The living warriors, without the drafts that players other than `viewer` have not sent in."""
    shown = ~Q(status=Warrior.Status.DRAFT) | Q(owner__in=[viewer] if viewer else [])
    return all_warriors(campaign).filter(shown, status__in=Warrior.LIVING)


def warriors_of(user: User) -> QuerySet[Warrior]:
    return _warriors().filter(owner=user, status__in=Warrior.LIVING, campaign__practice=False)


def awaiting_approval(campaigns: Iterable[Campaign]) -> QuerySet[Warrior]:
    submitted = _warriors().filter(campaign__in=campaigns, status=Warrior.Status.SUBMITTED)
    return submitted.filter(campaign__archived=False).order_by("pk")


def allowance(campaign: Campaign, owner_id: int | None) -> Allowance:
    own = Warrior.objects.filter(campaign=campaign, owner=owner_id) if owner_id else Warrior.objects.none()
    given_up = (Warrior.Status.DISCARDED, Warrior.Status.RETIRED)
    return Allowance(
        campaign,
        living=sum(warrior.living for warrior in own),
        rerolls=sum(warrior.untried and warrior.status in given_up for warrior in own),
    )


def may_change(viewer: Viewer, warrior: Warrior, seat: Seat) -> bool:
    """Whether the viewer is the player of this living warrior, in a campaign that is not archived."""
    return seat.plays and warrior.owner_id == viewer.pk and warrior.living and not seat.campaign.archived


def players(campaign: Campaign) -> QuerySet[User]:
    """The members who may own a warrior."""
    seats = Member.objects.filter(campaign=campaign, role__in=(Role.REFEREE, Role.PLAYER))
    return User.objects.filter(pk__in=seats.values("user")).order_by("username")


def unclaimed(campaign: Campaign) -> list[tuple[Warrior, Claim | None]]:
    """The warriors who wait for an owner, active first, each with his link, which only referees may see."""
    ownerless = (
        all_warriors(campaign).filter(owner=None).select_related("claim").order_by("status", "search_name")
    )
    return [(warrior, getattr(warrior, "claim", None)) for warrior in ownerless if warrior.unclaimed]


def claim_by_token(token: str) -> Claim | None:
    """The claim with this token, if it still works."""
    working = Claim.objects.filter(
        warrior__owner=None, warrior__house=False, warrior__campaign__archived=False
    )
    return working.select_related("warrior__campaign").filter(token=token).first()
