"""Queries for the season's table. It is read from the warriors' rows, and never from their fights."""

from collections.abc import Iterable

from django.db.models import Case, F, Q, QuerySet, When
from django.db.models.functions import Coalesce, Greatest

from campaigns.models import Campaign
from combat.models.standings import STARTING_RATING, TALLIES, Placing, Season
from warriors.models import Warrior

_RATING = Coalesce("standing__rating", STARTING_RATING)


def ratings(campaign: Campaign) -> dict[int, int]:
    """The rating of every warrior of the campaign, by id."""
    return dict(Warrior.objects.filter(campaign=campaign).values_list("pk", _RATING))


def seasons(campaign: Campaign) -> QuerySet[Season]:
    """The closed seasons, latest first."""
    return Season.objects.filter(campaign=campaign).select_related("champion")


def season_number(campaign: Campaign) -> int:
    """The number of the season being played."""
    return 1 + (seasons(campaign).values_list("number", flat=True).first() or 0)


def ranked_warriors(campaign: Campaign) -> QuerySet[Warrior]:
    """Whoever has fought a ranked fight this season, best first, and then the players' other warriors."""
    fought = Q(standing__ranked_fights__gt=0)
    tallies = {
        f"season_{tally}": Greatest(F(tally) - Coalesce(f"standing__past_{tally}", 0), 0) for tally in TALLIES
    }
    rows = Warrior.objects.filter(fought | Q(status=Warrior.Status.ACTIVE, house=False), campaign=campaign)
    return rows.annotate(
        rating=_RATING, ranked_fights=Coalesce("standing__ranked_fights", 0), **tallies
    ).order_by(Case(When(fought, then=0), default=1), "-rating", "-season_wins", "season_losses", "pk")


def placings(warriors: Iterable[Warrior], first: int = 1) -> list[Placing]:
    """Unsaved lines for a stretch of `ranked_warriors`, so that a live table reads like an archived one."""
    counted = {"rating": "rating", "ranked_fights": "ranked_fights"} | {t: f"season_{t}" for t in TALLIES}
    return [
        Placing(
            place=place,
            warrior=warrior,
            name=warrior.name,
            status=warrior.status,
            **{field: getattr(warrior, source) for field, source in counted.items()},
        )
        for place, warrior in enumerate(warriors, first)
    ]


def leader(campaign: Campaign) -> Warrior | None:
    """The champion if the season closed now: the best placed, except house warriors and the dead."""
    able = ranked_warriors(campaign).filter(standing__ranked_fights__gt=0, house=False)
    return able.exclude(status=Warrior.Status.DEAD).first()
