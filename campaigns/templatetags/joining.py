"""Template filters for whether and how a user can join a campaign."""

from django import template

from campaigns.members.selectors import admits_at_once, free_places, has_asked_to_join

register = template.Library()
register.filter("has_asked_to_join", has_asked_to_join)
register.filter(admits_at_once)
register.filter(free_places)
