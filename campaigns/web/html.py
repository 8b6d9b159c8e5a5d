"""Quicker versions of `format_html` and `format_html_join`, without their checks for lazy text.

Cards call them hundreds of times a page.
"""

from collections.abc import Iterable
from html import escape

from django.utils.safestring import SafeString


def _escaped(value: object) -> object:
    return value if isinstance(value, (SafeString, int)) else escape(str(value))


def fill_html(template: str, *values: object, **named: object) -> SafeString:
    """Fill the template with the values, escaping each unless it is safe already."""
    escaped = {name: _escaped(value) for name, value in named.items()}
    return SafeString(template.format(*map(_escaped, values), **escaped))


def join_html(template: str, rows: Iterable[Iterable[object]]) -> SafeString:
    return SafeString("".join([template.format(*map(_escaped, row)) for row in rows]))
