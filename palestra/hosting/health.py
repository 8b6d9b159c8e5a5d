"""Middleware that answers `/healthz`. It comes first, so it needs no session, public host name or TLS."""

import logging
from collections.abc import Callable
from http import HTTPStatus
from time import monotonic

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse

from palestra.hosting import worker

logger = logging.getLogger(__name__)


def report(*, starting: bool) -> dict[str, str]:
    try:
        stalled = worker.stalled_sweeps()
    except Error as error:
        logger.warning("The health check could not read the database: %s", error)
        return {"database": "down", "worker": "unknown"}
    if stalled and starting:
        return {"database": "ok", "worker": "starting"}
    return {"database": "ok", "worker": f"stalled: {', '.join(stalled)}" if stalled else "ok"}


def health_check_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    started_by = monotonic() + settings.SECONDS_FOR_WORKER_TO_START

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path not in ("/healthz", "/healthz/"):
            return get_response(request)
        parts = report(starting=monotonic() < started_by)
        status = HTTPStatus.OK if parts["worker"] in ("ok", "starting") else HTTPStatus.SERVICE_UNAVAILABLE
        return JsonResponse(parts, status=status, headers={"Cache-Control": "no-store"})

    return middleware
