"""Queries for one warrior's results."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Count, F, Q, QuerySet

from combat.models.standings import Result
from warriors.models import Warrior


def rated_results(warrior: Warrior, most: int) -> Sequence[Result]:
    """The warrior's latest ranked results, oldest first."""
    rows = Result.objects.filter(warrior=warrior, ranked=True).annotate(date=F("fight__closed"))
    return list(rows.defer("memo").order_by("-pk")[:most])[::-1]


def head_to_head(warrior: Warrior) -> QuerySet[Result, dict[str, Any]]:
    """The warrior's record against each rival, most met first.

    Two who both lost a free-for-all have met, with no win, loss or draw between them.
    """
    rivals = Result.objects.annotate(
        own_outcome=F("fight__results__outcome"), own_side=F("fight__results__side")
    )
    met = (
        rivals.alias(fighter=F("fight__results__warrior"))
        .filter(fighter=warrior.pk)
        .exclude(side=F("own_side"))
    )
    return (
        met.values("warrior", name=F("warrior__name"))
        .annotate(
            fights=Count("pk"),
            wins=Count("pk", filter=Q(own_outcome="win")),
            losses=Count("pk", filter=Q(own_outcome="loss", outcome__in=("win", "draw"))),
            draws=Count("pk", filter=Q(own_outcome="draw", outcome="draw")),
        )
        .order_by("-fights", "name", "warrior")
    )
