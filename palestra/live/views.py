"""The addresses of streams. These views only decide who may listen: `streams.py` then takes the connection.

Under a server that cannot stream, such as `runserver`, their 204 tells the browser to poll.
"""

from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import whole_number
from palestra.home.selectors import header
from palestra.live.selectors import watch_for

# Where a view leaves its decision in the ASGI scope.
GRANT = "palestra.live"
# How many more topics one stream may carry, for a browser's other tabs.
MAX_TOPICS = 20


@require_GET
def stream(request: HttpRequest, kind: str, key: int | None = None) -> HttpResponse:
    """Each `?also=scene:3` adds a topic. One that the viewer may not read is reported as lost."""
    viewer, session = request.user, request.session.session_key
    watches, refused = [watch_for(viewer, session, kind, acting_user(request).pk if key is None else key)], []
    for topic in list(dict.fromkeys(request.GET.getlist("also")))[:MAX_TOPICS]:
        other, _colon, digits = topic.partition(":")
        if not other.isalpha() or (number := whole_number({"key": digits}, "key")) is None:
            raise Http404
        try:
            watches.append(watch_for(viewer, session, other, number))
        except Http404:
            refused.append(topic)
    request.META.get("asgi.scope", {})[GRANT] = watches, refused
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@never_cache
@require_GET
def counts(request: HttpRequest) -> HttpResponse:
    now = header(acting_user(request))
    return JsonResponse({"waiting": now.waiting, "unread": now.unread})
