"""The application that `palestra serve` runs: streams, in front of Django on a few threads."""

from django.utils.module_loading import import_string

from palestra.hosting import server
from palestra.hosting.gateway import Gateway


def application() -> object:
    """Build it, once in each web process."""
    site = Gateway(server.application(), server.THREADS)
    # Its models cannot be imported until Django is set up.
    streams = import_string("palestra.live.streams.Streams")
    return streams(site, max_streams=server.connection_limit() - server.CONNECTIONS_FOR_PAGES)
