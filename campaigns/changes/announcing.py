"""Announces changes once they are committed. A topic names what changed, such as "fight:12"."""

import time
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction

CHANNEL = "palestra_changes"
# PostgreSQL takes less than 8,000 bytes in a notification.
TOPICS_A_LINE = 200


def announce(*topics: str) -> None:
    """A failure to announce is logged, and never fails the change: pages still poll now and then."""

    def publish() -> None:
        for start in range(0, len(topics), TOPICS_A_LINE):
            _publish(" ".join(topics[start : start + TOPICS_A_LINE]))

    if topics:
        transaction.on_commit(publish, robust=True)


def announce_counts(user_ids: Iterable[int]) -> None:
    """The counts in these users' headers may have changed."""
    announce(*(f"user:{pk}" for pk in set(user_ids)))


def current_hour() -> int:
    return int(time.time() // 3600)


def log_of(hour: int) -> Path:
    """SQLite has no notifications, but its processes share a folder. Each hour has a file there."""
    return Path(settings.DATA, "cache", "changes", str(hour))


def _publish(line: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, line])
        return
    log = log_of(current_hour())
    if not log.exists():
        log.parent.mkdir(parents=True, exist_ok=True)
        for old in set(log.parent.iterdir()) - {log, log_of(current_hour() - 1)}:
            old.unlink(missing_ok=True)
    with log.open("ab", buffering=0) as file:
        file.write(f"{line}\n".encode())
