"""The application that `palestra serve` runs: streams, in front of Django on a few threads."""

from typing import Any

from a2wsgi import WSGIMiddleware
from django.utils.module_loading import import_string

from palestra.hosting import server


def application() -> object:
    """Build it, once in each web process."""
    django = WSGIMiddleware(server.application(), workers=server.THREADS)  # type: ignore[arg-type]

    async def site(scope: Any, receive: Any, send: Any) -> None:
        # Granian's `receive` returns a future, and a2wsgi takes only a coroutine.
        async def next_message() -> Any:
            return await receive()

        await django(scope, next_message, send)

    # Its models cannot be imported until Django is set up.
    streams = import_string("palestra.live.streams.Streams")
    return streams(site, max_streams=server.connection_limit() - server.CONNECTIONS_FOR_PAGES)
