"""The beginning of some prose, for mail, the inbox and Discord."""

from django.conf import settings
from django.utils.text import Truncator

from campaigns.prose.markup import Markup, to_markup
from campaigns.prose.rendering import to_html


def beginning_of(text: str, length: int, markup: Markup) -> str:
    """Return about `length` characters of the prose as the page shows it, written in `markup`."""
    html: str = to_html(text)
    if len(html) > length:
        html = Truncator(html).chars(length, truncate="…", html=True)
    return to_markup(html, markup, settings.ORIGIN).strip()
