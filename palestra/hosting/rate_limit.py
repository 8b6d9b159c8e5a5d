"""Middleware that limits how fast a user sends forms, with counters that all processes share.

Signing up and in are limited by allauth, through `ACCOUNT_RATE_LIMITS`.
"""

from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django_ratelimit.core import is_ratelimited

MINUTE = 60
# By URL name, which of `LIMITS` a form counts toward. Any other counts as a post.
LIMIT_BY_URL_NAME = {
    "decide": "turns",
    "invite": "invitations",
    "claim_link": "invitations",
    "account_logout": None,
}
# The fields of prose besides `text`, which every error page shows back.
PROSE_FIELDS = ("description", "epitaph", "message", "note", "notes", "reason")


def is_over_limit(request: HttpRequest, kind: str) -> bool:
    """Count the request toward its user's limit of that kind, and say whether it exceeds it."""
    rate = f"{settings.LIMITS[kind]}/m"
    return bool(is_ratelimited(request, group=kind, key="user", rate=rate, increment=True))


def _typed_prose(fields: QueryDict) -> list[str]:
    return [
        value
        for name, value in fields.dict().items()
        if isinstance(value, str) and value.strip() and name != "text" and "password" not in name
        if name.rpartition("-")[2] in PROSE_FIELDS or len(value.split()) > 1
    ]


class RateLimitMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., object], *_: object
    ) -> HttpResponse | None:
        if request.method != "POST" or not request.user.pk or not request.resolver_match:
            return None
        kind = LIMIT_BY_URL_NAME.get(request.resolver_match.url_name or "", "posts")
        if kind and is_over_limit(request, kind):
            context = {"typed": _typed_prose(request.POST)}
            refusal = render(request, "429.html", context, status=HTTPStatus.TOO_MANY_REQUESTS)
            refusal["Retry-After"] = MINUTE
            return refusal
        return None
