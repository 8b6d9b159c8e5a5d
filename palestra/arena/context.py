"""Tells every template whether to offer the arena."""

from django.conf import settings
from django.http import HttpRequest


def arena_context(request: HttpRequest) -> dict[str, bool]:
    return {"arena_is_open": settings.ARENA}
