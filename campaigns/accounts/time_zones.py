"""Time zones by IANA name. A name comes from a browser, so it is checked before it opens a file."""

from functools import cache
from urllib.parse import unquote
from zoneinfo import available_timezones

from django.http import HttpRequest


@cache
def known_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def browser_zone(request: HttpRequest) -> str:
    """Return the zone that the page's script left in a cookie, or an empty string."""
    name = unquote(request.COOKIES.get("time_zone", ""))
    return name if name in known_zones() else ""
