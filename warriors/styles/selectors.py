"""Queries for a campaign's approved and proposed styles."""

from collections.abc import Iterable

from django.db.models import QuerySet

from campaigns.models import Campaign
from warriors.models import Style, Warrior


def approved_styles(campaign: Campaign) -> QuerySet[Style]:
    """The styles that are taught, then the retired ones."""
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
