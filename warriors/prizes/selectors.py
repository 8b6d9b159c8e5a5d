"""Queries for prizes, and for the fights that one can be given for."""

from typing import Any

from django.db.models import QuerySet

from campaigns.models import Campaign
from warriors.models import Change, Prize, Warrior

FIGHTS_OFFERED = 10


def prizes_in(campaign: Campaign | int, **which: Any) -> QuerySet[Prize]:
    return Prize.objects.filter(campaign=campaign, **which).select_related("weapon", "armour", "warrior")


def may_win_prizes(warrior: Warrior) -> bool:
    """The dead and the retired may, as a season's champion can be."""
    return not warrior.unapproved and warrior.status != Warrior.Status.DISCARDED


def fights_of(warrior: Warrior) -> dict[int | None, Change]:
    """By fight, the history's line for each of his latest fights that was not annulled."""
    annulled = warrior.history.filter(kind=Change.Kind.ANNULLED, fight_id__isnull=False).values("fight_id")
    fought = warrior.history.filter(kind=Change.Kind.FOUGHT).exclude(fight_id__in=annulled)
    return {change.fight_id: change for change in fought.order_by("-pk")[:FIGHTS_OFFERED]}
