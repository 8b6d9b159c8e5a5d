"""The cache backend for rate limits' counters and forms' receipts: a SQLite file that all processes share.

Django's own file and database caches increment by reading and then writing, so simultaneous requests would
be counted as one. diskcache increments in a transaction, and does not sync the disk when it commits.
"""

from typing import Any

from diskcache import DjangoCache


class CounterCache(DjangoCache):  # type: ignore[misc]
    def __init__(self, directory: str, params: dict[str, Any]) -> None:
        super().__init__(directory, params)
        # Django's checks create every cache before the server forks, and a connection must not cross a fork.
        super().close()

    def close(self, **kwargs: Any) -> None:
        """Keep the connection. Django calls this after each request, and closing would sync the disk."""
