from django import template

from campaigns.members.selectors import has_asked_to_join

register = template.Library()
register.filter("has_asked_to_join", has_asked_to_join)
