"""Template filters for users' prose."""

from zlib import adler32

from django import template
from django.template.defaultfilters import stringfilter

from campaigns.prose.rendering import to_html

register = template.Library()
register.filter("prose", stringfilter(to_html))


@register.filter
@stringfilter
def checksum(text: str) -> str:
    """A checksum of the text, by which `static/js/drafts.js` knows a draft that has become a post."""
    return str(adler32(text.encode()))
