"""Middleware that answers `/healthz`. It comes first, so it needs no session, public host name or TLS."""

import logging
import shutil
import tempfile
from collections.abc import Callable
from http import HTTPStatus
from time import monotonic
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse

from campaigns.notices.smtp import mail_fault
from palestra.hosting import worker

LEAST_FREE_BYTES = 50 * 1024 * 1024
SECONDS_TO_CONNECT = 2

logger = logging.getLogger(__name__)


def report(*, starting: bool) -> dict[str, str]:
    """Report on the database and the worker, and on the disk and the mail if something is wrong with them."""
    faults = {"disk": _disk_fault(), "mail": mail_fault()}
    return _database_and_worker(starting) | {part: fault for part, fault in faults.items() if fault}


def _disk_fault() -> str:
    try:
        if shutil.disk_usage(settings.DATA).free < LEAST_FREE_BYTES:
            return "full"
        # A quota or a read-only disk shows only on writing.
        with tempfile.TemporaryFile(dir=settings.DATA) as probe:
            probe.write(b"ok")
    except OSError as error:
        logger.warning("The health check could not write to the data folder: %s", error.strerror)
        return "unwritable"
    return ""


def _reach_postgresql() -> None:
    """Connect apart from the pool, which waits for a server that is down and trusts one that hangs."""
    import psycopg

    options: dict[str, Any] = connection.get_connection_params() | {"connect_timeout": SECONDS_TO_CONNECT}
    with connection.wrap_database_errors:
        psycopg.connect(**options).close()


def _database_and_worker(starting: bool) -> dict[str, str]:
    try:
        if connection.vendor == "postgresql":
            _reach_postgresql()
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
        # Play goes on without mail, so a fault of the mail's is only reported.
        well = parts["worker"] in ("ok", "starting") and "disk" not in parts
        status = HTTPStatus.OK if well else HTTPStatus.SERVICE_UNAVAILABLE
        return JsonResponse(parts, status=status, headers={"Cache-Control": "no-store"})

    return middleware
