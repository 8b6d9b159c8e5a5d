"""The application that `palestra serve` runs: streams, in front of Django on a few threads."""

from a2wsgi import WSGIMiddleware
from django.utils.module_loading import import_string

from palestra.hosting import server


def application() -> object:
    """Build it, once in each web process."""
    site = WSGIMiddleware(server.application(), workers=server.THREADS)  # type: ignore[arg-type]
    # Its models cannot be imported until Django is set up.
    streams = import_string("palestra.live.streams.Streams")
    return streams(site, max_streams=server.connection_limit() - server.CONNECTIONS_FOR_PAGES)
