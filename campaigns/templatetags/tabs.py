"""The template tag for a campaign's tabs."""

from django import template

from campaigns.web.tabs import tabs_at

register = template.Library()
register.simple_tag(tabs_at)
