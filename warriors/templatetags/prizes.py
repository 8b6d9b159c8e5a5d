"""Prizes, for the pages of a warrior, a tournament and a season."""

from django import template

from warriors.prizes.selectors import may_win_prizes, prizes_in

register = template.Library()
register.simple_tag(prizes_in)
register.filter(may_win_prizes)
