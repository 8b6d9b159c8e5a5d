"""Runs the granian web server, so that a port has one server and no web process outlives it."""

import errno
import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from importlib import import_module
from typing import Any, cast
from wsgiref.types import StartResponse

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.management.base import CommandError
from django.db import connections
from django.http import HttpResponse
from django.urls import get_resolver
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from palestra.hosting import database, listening
from palestra.hosting.garbage import collect_garbage_seldom
from palestra.hosting.warm_up import warm_up

# The default. The address in use is `settings.HOST`.
HOST = listening.LOOPBACK
THREADS = 4
SECONDS_TO_FINISH = 3
# After each query a thread waits this long for a busy one, perhaps with the write lock in hand.
SECONDS_A_THREAD_RUNS = 0.001
# In each process. Streams never take the last of them, nor the files that a process needs for itself.
MAX_CONNECTIONS, CONNECTIONS_FOR_PAGES, SPARE_FILES = 16_000, 256, 256


@contextmanager
def reserve_port(port: int) -> Iterator[None]:
    """Reserve the port, or fail if it is in use.

    Granian binds with SO_REUSEPORT, so by itself it would silently share a port with another granian.
    """
    address = settings.HOST.address
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    with ExitStack() as stack:
        try:
            socket.create_server((str(address), port), family=family).close()
            if sys.platform == "linux":
                # A migrating server has not bound its port yet. This name ends with the process.
                stack.enter_context(socket.socket(socket.AF_UNIX)).bind(f"\0palestra:{port}")
        except OSError as error:
            if error.errno in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
                raise CommandError(f"PALESTRA_HOST is {address}, which this machine does not have.") from None
            reason = "is already in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
            raise CommandError(f"Port {port} {reason}. Choose another with PALESTRA_PORT.") from None
        yield


def connection_limit() -> int:
    """Raise this process's limit on open files, and return how many connections it allows."""
    if sys.platform == "win32":
        return 2 * CONNECTIONS_FOR_PAGES
    resource = import_module("resource")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = MAX_CONNECTIONS + SPARE_FILES
    files = files if hard == resource.RLIM_INFINITY else min(files, hard)
    if files > soft != resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return int(max(CONNECTIONS_FOR_PAGES, files - SPARE_FILES))


def run(port: int, *, when_listening: Callable[[], None]) -> None:
    if sys.platform == "linux":
        # Python's default until 3.14. Processes that were not forked would share no memory.
        multiprocessing.set_start_method("fork", force=True)
    server = Granian(
        "palestra.live.asgi:application",
        factory=True,
        address=str(settings.HOST.address),
        port=port,
        interface=Interfaces.ASGINL,
        websockets=False,
        workers=settings.PROCESSES,
        backlog=4096,
        backpressure=connection_limit(),
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH,
        log_level=LogLevels.error,
        # Into our own log, which hides secrets.
        log_dictconfig={"loggers": {"_granian": {"propagate": True}}},
    )
    if sys.platform != "win32":
        # Granian takes a hang-up as a request to reload, and so would outlive its terminal.
        on_hang_up = signal.getsignal(signal.SIGHUP)
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hang_up))
    server.on_startup(
        lambda: threading.Thread(
            target=_wait_until_listening, args=(port, when_listening), daemon=True
        ).start()
    )
    # Before the fork too, so that the web processes share what it loads.
    _load_everything()
    # A database connection must not cross a fork.
    connections.close_all()
    server.serve()


class Handler(WSGIHandler):
    def __call__(self, environ: dict[str, Any], start_response: StartResponse) -> Any:
        """Return the body as a list unless it streams.

        Its request is then finished, and its database connection free, before the body is sent.
        """
        response = super().__call__(environ, start_response)
        if response.streaming:
            return response
        with closing(response):
            return list(cast(HttpResponse, response))


def application() -> WSGIHandler:
    """Build the WSGI application, once in each web process."""
    threading.Thread(target=_die_with_parent, daemon=True).start()
    # One more for checking the streams, and one for long uploads.
    database.use_pool(settings.DATABASES["default"], size=THREADS + 2)
    django.setup(set_prefix=False)
    handler = Handler()
    _load_everything()
    collect_garbage_seldom()
    sys.setswitchinterval(SECONDS_A_THREAD_RUNS)
    return handler


def _load_everything() -> None:
    """With every view loaded and set aside, the collector's passes are short. Most requests need none."""
    get_resolver().check()
    warm_up()
    gc.freeze()


def _wait_until_listening(port: int, when_listening: Callable[[], None]) -> None:
    while True:
        time.sleep(0.05)
        try:
            socket.create_connection((settings.HOST.local, port)).close()
        except OSError:
            continue
        return when_listening()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(SECONDS_TO_FINISH)
        os._exit(1)
