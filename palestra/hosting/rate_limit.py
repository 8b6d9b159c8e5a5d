"""Limits how fast a user sends forms. Each process counts in its own memory, so a turn pays no query or
file for it. Signing up and in are limited by allauth, through `ACCOUNT_RATE_LIMITS`."""

from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

MINUTE = 60
# By the name of its address, which of `LIMITS` a form counts toward. Any other counts as a post.
KINDS = {"decide": "turns", "invite": "invitations", "claim_link": "invitations", "account_logout": None}
# The fields of prose besides `text`, which every error page shows back.
PROSE = ("description", "epitaph", "message", "note", "notes", "reason")


def is_over(kind: str, user_id: int) -> bool:
    """A user's minute begins with his first form."""
    counters, key = caches["pace"], f"{kind}:{user_id}"
    try:
        return bool(counters.incr(key) > settings.LIMITS[kind])
    except ValueError:
        counters.set(key, 1, MINUTE)
        return False


def _typed(fields: QueryDict) -> list[str]:
    return [
        value
        for name, value in fields.dict().items()
        if isinstance(value, str) and value.strip() and name != "text" and "password" not in name
        if name.rpartition("-")[2] in PROSE or len(value.split()) > 1
    ]


class Limit(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., object], *_: object
    ) -> HttpResponse | None:
        if request.method != "POST" or not (user_id := request.user.pk) or not request.resolver_match:
            return None
        kind = KINDS.get(request.resolver_match.url_name or "", "posts")
        if kind and is_over(kind, user_id):
            context = {"typed": _typed(request.POST)}
            refusal = render(request, "429.html", context, status=HTTPStatus.TOO_MANY_REQUESTS)
            refusal["Retry-After"] = MINUTE
            return refusal
        return None
