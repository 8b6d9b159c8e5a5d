"""Template tags for the ratings and results shown on a warrior's sheet and a fight's page."""

from typing import Any

from django import template

from combat.models import Fight
from combat.models.standings import Bout, Death, Result, Season
from combat.standings.careers import head_to_head, rated_results
from combat.standings.rating_chart import plot
from warriors.models import Warrior

register = template.Library()

FIGHTS_CHARTED = 40
RIVALS_SHOWN = 20


@register.filter
def signed(change: int) -> str:
    return f"{change:+d}".replace("-", "−") if change else "±0"


@register.simple_tag
def career_of(warrior: Warrior) -> dict[str, Any]:
    if warrior.unapproved or warrior.campaign.practice:
        return {}
    career: dict[str, Any] = {
        "rivals": head_to_head(warrior)[:RIVALS_SHOWN],
        "crowns": Season.objects.filter(champion=warrior),
    }
    if warrior.status == Warrior.Status.DEAD:
        career["death"] = Death.objects.filter(warrior=warrior).select_related("slayer").first()
    if results := rated_results(warrior, FIGHTS_CHARTED):
        ratings = [results[0].rating - results[0].change, *(result.rating for result in results)]
        chart = plot(ratings)
        career |= {
            "chart": chart,
            "marks": list(zip(chart.points[1:], results, strict=True)),
            "results": results,
            "first": ratings[0],
            "rating": ratings[-1],
            "low": min(ratings),
            "high": max(ratings),
        }
    return career


@register.simple_tag
def ratings_moved(fight: Fight) -> list[Result]:
    return list(fight.results.filter(ranked=True).select_related("warrior").order_by("-change", "pk"))


@register.simple_tag
def bout_of(fight: Fight) -> Bout | None:
    return Bout.objects.filter(fight=fight).select_related("annulment").first()
