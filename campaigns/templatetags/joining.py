"""The template filter that says whether a user has asked to join a campaign."""

from django import template

from campaigns.members.selectors import has_asked_to_join

register = template.Library()
register.filter("has_asked_to_join", has_asked_to_join)
