"""The template filter for the scene that a fight started from."""

from django import template

from combat.scene_fights.selectors import origin_of

register = template.Library()
register.filter(origin_of)
