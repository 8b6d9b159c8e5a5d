"""Words for a check, in templates."""

from django import template

from warriors.checks.sums import describe_skill

register = template.Library()
register.filter("skill_asked", describe_skill)
