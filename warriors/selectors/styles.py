"""A campaign's styles, and the requests to study them."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from campaigns.accounts.models import User
from campaigns.models import Campaign, Member, Role
from warriors.models import Study, Style, Warrior


def taught_styles(campaign: Campaign) -> QuerySet[Style]:
    return Style.objects.filter(campaign=campaign, status=Style.Status.ACTIVE)


def approved_styles(campaign: Campaign) -> QuerySet[Style]:
    """Those that are taught, then the retired ones."""
    approved = Style.objects.filter(campaign=campaign).exclude(status__in=Style.UNAPPROVED)
    return approved.select_related("founder").prefetch_related("adepts").order_by("status", "pk")


def styles_awaiting_approval(campaigns: Iterable[Campaign]) -> QuerySet[Style]:
    return Style.objects.select_related("campaign", "founder__owner").filter(
        campaign__in=campaigns,
        campaign__archived=False,
        campaign__house_rules__martial_arts=True,
        status=Style.Status.SUBMITTED,
        founder__status=Warrior.Status.ACTIVE,
    )


def study_requests_for(user: User) -> QuerySet[Study]:
    """Those that he may answer: as the master's player, or as referee where no player's warrior is asked."""
    refereed = Member.objects.filter(user=user, role=Role.REFEREE).values("campaign")
    return Study.objects.select_related("warrior__campaign", "style", "master").filter(
        Q(master__owner=user) | Q(master__owner=None, warrior__campaign__in=refereed),
        Q(master=None) | Q(master__status=Warrior.Status.ACTIVE),
        status=Study.Status.ASKED,
        style__status=Style.Status.ACTIVE,
        warrior__status=Warrior.Status.ACTIVE,
        warrior__campaign__archived=False,
        warrior__campaign__house_rules__martial_arts=True,
    )
