"""Queries for a campaign's chronicle and its dead. A page reads no rows older than its last entry."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import F, QuerySet

from campaigns.models import Campaign
from combat.models.standings import Bout, Death
from combat.standings.selectors import seasons
from combat.tournaments.selectors import won_tournaments
from warriors.models import Warrior
from warriors.prizes.selectors import prizes_in


@dataclass(frozen=True)
class ChronicleEntry:
    """One line of the chronicle. `subject` is the prize, season, tournament, death, bout or warrior."""

    kind: str
    date: datetime
    subject: Any


def fallen(campaign: Campaign) -> QuerySet[Warrior]:
    """The campaign's dead warriors, latest first. Those imported as dead have no `death`, and come last."""
    dead = Warrior.objects.filter(campaign=campaign, status=Warrior.Status.DEAD)
    rows = dead.select_related("owner", "death__slayer").prefetch_related("death__fight__combatants")
    return rows.order_by(F("death__date").desc(nulls_last=True), "-pk")


def chronicle(campaign: Campaign, start: int, stop: int) -> list[ChronicleEntry]:
    """The chronicle's entries from `start` to `stop`, latest first."""
    unseen = (*Warrior.UNAPPROVED, Warrior.Status.DISCARDED)
    arrivals = Warrior.objects.filter(campaign=campaign, house=False).exclude(status__in=unseen)
    deaths = Death.objects.filter(warrior__campaign=campaign).select_related("warrior", "slayer")
    bouts = Bout.objects.filter(campaign=campaign).prefetch_related("fight__combatants")
    # Of things that happen at one instant, the consequence is listed above its cause.
    sources: dict[str, tuple[QuerySet[Any], str]] = {
        "prize": (prizes_in(campaign, warrior__isnull=False), "awarded"),
        "season": (seasons(campaign), "closed"),
        "tournament": (won_tournaments(campaign), "finished"),
        "death": (deaths, "date"),
        "fight": (bouts, "closed"),
        "arrival": (arrivals.select_related("owner"), "created"),
    }
    keys = [
        (date, kind, pk)
        for kind, (rows, dated) in sources.items()
        for date, pk in rows.order_by(f"-{dated}", "pk").values_list(dated, "pk")[:stop]
    ]
    shown = sorted(keys, key=lambda key: key[0], reverse=True)[start:stop]
    found = {
        kind: rows.in_bulk([pk for _date, its_kind, pk in shown if its_kind == kind])
        for kind, (rows, _dated) in sources.items()
    }
    return [ChronicleEntry(kind, date, found[kind][pk]) for date, kind, pk in shown if pk in found[kind]]
