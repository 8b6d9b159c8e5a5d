"""Draws the links to reinforcements inside the fight page, which does not know about them."""

from typing import Any

from django import template

from combat.models import Fight
from combat.selectors.fights import Part

register = template.Library()


@register.inclusion_tag("combat/encounters/links.html")
def reinforcement_links(part: Part) -> dict[str, Any]:
    """One who fights in it already is shown a call only on Home, which spares each of his turns a query."""
    fight = part.fight
    if fight.status != Fight.Status.LIVE or not part.seat.plays:
        return {}
    is_onlooker = all(one.absent for one in part.own)
    calls = (
        fight.summonses.filter(player=part.viewer.pk or 0).select_related("warrior") if is_onlooker else ()
    )
    return {"fight": fight, "calls": calls, "may_reinforce": part.may_correct and not part.is_match}
