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
from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns.notices.smtp import mail_fault
from palestra.hosting import worker
from palestra.hosting.proxies import is_from_proxy

LEAST_FREE_BYTES = 50 * 1024 * 1024
SECONDS_TO_CONNECT = 2
PROBE_HEADER = "X-Palestra-Doctor"

logger = logging.getLogger(__name__)


def report(*, starting: bool) -> dict[str, str]:
    """Report on the database and the worker, and on any other part if something is wrong with it."""
    faults = {"disk": disk_fault(), "cache": cache_fault() and "down", "mail": mail_fault()}
    return _database_and_worker(starting) | {part: fault for part, fault in faults.items() if fault}


def cache_fault() -> str:
    if not settings.REDIS_URL:
        return ""
    from palestra.hosting.sharing import redis_cache

    return redis_cache.fault(settings.REDIS_URL)


def probe_token() -> str:
    """The token by which `palestra doctor` learns how its request arrived, and that the site is its own."""
    return salted_hmac(__name__, "probe", algorithm="sha256").hexdigest()


def _as_it_arrived(request: HttpRequest) -> dict[str, object]:
    return {
        "host": request.headers.get("Host", ""),
        "peer": request.META["REMOTE_ADDR"],
        "from_proxy": is_from_proxy(request),
        "scheme": request.scheme,
        "visitor": request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip(),
    }


def disk_fault() -> str:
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
        # Play goes on without mail or Redis, so a fault of theirs is only reported.
        well = parts["worker"] in ("ok", "starting") and "disk" not in parts
        status = HTTPStatus.OK if well else HTTPStatus.SERVICE_UNAVAILABLE
        probed = constant_time_compare(request.headers.get(PROBE_HEADER, ""), probe_token())
        arrival = {"request": _as_it_arrived(request)} if probed else {}
        return JsonResponse({**parts, **arrival}, status=status, headers={"Cache-Control": "no-store"})

    return middleware
