"""Draws a challenge inside the fight page, which does not know about challenges' forms."""

from typing import Any

from django import template

from combat.challenges.views.duels import blank_forms

register = template.Library()


@register.inclusion_tag("combat/challenges/proposal.html", takes_context=True)
def proposal(context: template.Context) -> dict[Any, Any]:
    """A refused form that the page was given takes the place of the blank one."""
    return blank_forms(context["request"], context["part"]) | context.flatten()
