"""One warrior's career, as the ledger has it."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Count, F, Q, QuerySet

from combat.models.standings import Result
from warriors.models import Warrior


def rated_results(warrior: Warrior, most: int) -> Sequence[Result]:
    """His latest ranked fights, oldest first."""
    rows = Result.objects.filter(warrior=warrior, ranked=True).annotate(date=F("fight__closed"))
    return list(rows.defer("memo").order_by("-pk")[:most])[::-1]


def head_to_head(warrior: Warrior) -> QuerySet[Result, dict[str, Any]]:
    """By rival, most met first. Two who both lost a free-for-all have met, and settled nothing."""
    rivals = Result.objects.annotate(his=F("fight__results__outcome"), his_side=F("fight__results__side"))
    met = rivals.alias(he=F("fight__results__warrior")).filter(he=warrior.pk).exclude(side=F("his_side"))
    return (
        met.values("warrior", name=F("warrior__name"))
        .annotate(
            fights=Count("pk"),
            wins=Count("pk", filter=Q(his="win")),
            losses=Count("pk", filter=Q(his="loss", outcome__in=("win", "draw"))),
            draws=Count("pk", filter=Q(his="draw", outcome="draw")),
        )
        .order_by("-fights", "name", "warrior")
    )
