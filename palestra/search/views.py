"""The search page."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access.seats import visible_seat
from campaigns.web.pages import whole_number
from palestra.search import selectors, services
from palestra.search.queries import MAX_LENGTH, no_words, read_query
from palestra.search.readers import Searcher

EVERYWHERE = "all"
# A search first indexes what the worker has not reached, so that a post is found as soon as it is sent.
SECONDS_TO_CATCH_UP = 0.5
MAX_KEY_DIGITS = 18
# Of a query that is too long, this much is shown back to be shortened.
MAX_SHOWN = 10 * MAX_LENGTH


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    viewer, where = request.user, request.GET.get("campaign", "")
    own = selectors.own_seats(viewer)
    choices = [seat.campaign for seat in own.values() if not seat.campaign.practice]
    context: dict[str, Any] = {"choices": choices, "has_campaigns": bool(choices), "where": where}
    if where not in ("", EVERYWHERE):
        if not (campaign_id := whole_number(request.GET, "campaign")):
            raise Http404
        context["seat"] = seat = visible_seat(viewer, campaign_id)
        seats = {campaign_id: seat}
        if seat.campaign not in choices:
            choices.append(seat.campaign)
    else:
        seats = own if choices and not where else selectors.public_seats() | own
    if (typed := request.GET.get("q")) is not None:
        context |= {"typed": typed[:MAX_SHOWN], "names_campaigns": len(seats) > 1}
        context |= _found(request, Searcher(viewer, seats), typed)
    return render(request, "palestra/search/search.html", context)


def _found(request: HttpRequest, reader: Searcher, typed: str) -> dict[str, Any]:
    try:
        query = read_query(typed)
    except ValidationError as refusal:
        return {"error": refusal.message}
    only, after = request.GET.get("kind", ""), request.GET.get("after", "")
    only = only if only in selectors.KINDS else ""
    key = int(after) if after.isascii() and after.isdigit() and len(after) <= MAX_KEY_DIGITS else None
    is_current = services.catch_up(SECONDS_TO_CATCH_UP)
    sections = selectors.search(reader, query.asked, only, key)
    if not (sections or query.has_words):
        return {"error": no_words()}
    return {"query": query, "sections": sections, "only": only, "is_behind": not is_current}
