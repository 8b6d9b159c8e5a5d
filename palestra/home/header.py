"""What the header of every page needs. Nothing is read until a template asks for it."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.accounts.models import User
from campaigns.accounts.signed_in import acting_user
from palestra.home.selectors import Header, queue_lengths, waiting_count


def lengths_for(request: HttpRequest) -> Counter[str]:
    """The user's `queue_lengths`, read once for a page and its header."""
    if "queue_lengths" not in vars(request):
        vars(request)["queue_lengths"] = queue_lengths(acting_user(request))
    lengths: Counter[str] = vars(request)["queue_lengths"]
    return lengths


def waiting(request: HttpRequest) -> dict[str, Any]:
    user = getattr(request, "user", None)
    if not isinstance(user, User):
        return {}

    def counts() -> Header:
        return Header.of(lengths_for(request))

    return {
        "waiting_count": lambda: counts().waiting,
        "unread_count": lambda: counts().unread,
        "is_referee": lambda: bool(counts().desks),
    }


def count_in_news(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """A poll that brings news brings the count too, since it does not redraw the header.

    One from nobody is told so, since its page may have been drawn for a user whose sign-in has expired.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        polled = request.method == "GET" and "revision" in request.GET
        if polled and response.status_code == 200 and isinstance(request.user, User):
            response["X-Waiting"] = waiting_count(request.user)
        if request.method == "GET" and "HX-Request" in request.headers and not request.user.is_authenticated:
            response["X-Signed-Out"] = "1"
        return response

    return middleware
