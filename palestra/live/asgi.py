"""The application that `palestra serve` runs: streams, in front of Django on a few threads."""

from django.utils.module_loading import import_string

from palestra.hosting import server
from palestra.hosting.gateway import Gateway


def application() -> object:
    """Build it, once in each web process."""
    site = Gateway(server.application(), server.THREADS)
    # Their models cannot be imported until Django is set up.
    shared_news = import_string("palestra.live.shared_news.SharedNews")
    streams = import_string("palestra.live.streams.Streams")
    return streams(shared_news(site), max_streams=server.connection_limit() - server.CONNECTIONS_FOR_PAGES)
