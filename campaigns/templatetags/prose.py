from django import template

from campaigns.prose import to_html

register = template.Library()
register.filter("prose", to_html)
