"""Tells every template whether to offer the arena, and the viewer's warriors there."""

from collections.abc import Iterable
from functools import partial

from django.conf import settings
from django.http import HttpRequest

from campaigns.accounts.models import User
from palestra.arena.models import Career
from palestra.arena.selectors import careers_of
from warriors.models import Warrior


def arena_context(request: HttpRequest) -> dict[str, object]:
    # A template calls the function, so only a page that lists the warriors pays for the query.
    return {"arena_is_open": settings.ARENA, "active_arena_careers": partial(_active_careers, request)}


def _active_careers(request: HttpRequest) -> Iterable[Career]:
    if not settings.ARENA or not isinstance(request.user, User):
        return ()
    return careers_of(request.user).filter(warrior__status=Warrior.Status.ACTIVE)
