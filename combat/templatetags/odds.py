from django import template

from combat.narration.chances import odds_of

register = template.Library()
register.filter("odds_of", odds_of)
