"""Empties every cache that could carry something from one test into the next."""

import sys
from functools import cache, lru_cache

from django.core.cache import caches

PACKAGES = ("palestra", "combat", "warriors", "campaigns")
# What these hold follows from the code and their arguments alone, and is slow to work out again.
KEPT = {
    "campaigns.accounts.time_zones.known_zones",
    "campaigns.web.addresses.address_of",
    "palestra.home.counting._statement_on",
}
CACHED_FUNCTION = type(cache(len))


def _named_values():
    """The globals of the project's imported modules, and the attributes of the classes that they define."""
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in PACKAGES:
            for value in vars(module).values():
                yield value
                # `isinstance` would evaluate Django's lazy objects.
                if issubclass(type(value), type) and value.__module__ == name:
                    for attribute in vars(value).values():
                        wrapped = type(attribute) in (staticmethod, classmethod)
                        yield attribute.__func__ if wrapped else attribute


@lru_cache(maxsize=1)
def _clearers(modules_imported):
    """The search is repeated only when the number of imported modules changes."""
    found = {value for value in _named_values() if type(value) is CACHED_FUNCTION}
    return [one.cache_clear for one in found if f"{one.__module__}.{one.__qualname__}" not in KEPT]


def forget_limits():
    """Empty the caches that count requests or remember forms. Pieces of pages are keyed by all they show."""
    for alias in ("default", "rate_limits", "receipts"):
        caches[alias].clear()


def empty_caches():
    for backend in caches.all():
        backend.clear()
    for clear in _clearers(len(sys.modules)):
        clear()
