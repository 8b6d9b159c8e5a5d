from django import template
from django.template.defaultfilters import stringfilter

from campaigns.prose import to_html

register = template.Library()
register.filter("prose", stringfilter(to_html))
