"""A cached `reverse`, for the addresses that the busiest pages ask for again and again."""

from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=8192)
def address_of(name: str, *arguments: int | str) -> str:
    """A cached `reverse`. No address depends on the language or on the request."""
    return reverse(name, args=arguments)
