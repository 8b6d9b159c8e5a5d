"""Hears what `announcing.py` announces. Nothing from before a listener's start is replayed."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.db import connection

from campaigns.changes.announcing import CHANNEL, current_hour, log_of

SECONDS_BETWEEN_LOOKS = 0.025
SECONDS_TO_RECONNECT = 2
# Given in place of a topic when some may have been missed.
EVERYTHING = "*"

logger = logging.getLogger(__name__)
Hear = Callable[[list[str]], object]


def listen(hear: Hear, ready: Callable[[], object]) -> None:
    """Call `ready`, and then `hear` with each batch of topics, for ever. It needs a thread of its own."""
    follow, started = _follow_postgresql if connection.vendor == "postgresql" else _follow_logs, ready
    while True:
        try:
            follow(hear, started)
        except Exception as error:
            logger.warning("Live updates were interrupted (%s).", type(error).__name__)
        ready()
        started = partial(hear, [EVERYTHING])
        time.sleep(SECONDS_TO_RECONNECT)


def _follow_postgresql(hear: Hear, started: Callable[[], object]) -> None:
    # Not from the pool, which is for requests.
    parameters = connection.get_connection_params() | {"autocommit": True}
    with connection.Database.connect(**parameters) as own:  # type: ignore[attr-defined]
        own.execute(f"LISTEN {CHANNEL}")
        started()
        for notification in own.notifies():
            hear(notification.payload.split())


def _follow_logs(hear: Hear, started: Callable[[], object]) -> None:
    read = {hour: _read_from(hour, 0)[1] for hour in _hours()}
    started()
    while True:
        time.sleep(SECONDS_BETWEEN_LOOKS)
        found = {hour: _read_from(hour, read.get(hour, 0)) for hour in _hours()}
        read = {hour: end for hour, (_text, end) in found.items()}
        if topics := b" ".join(text for text, _end in found.values()).decode().split():
            hear(topics)


def _hours() -> tuple[int, int]:
    """The last hour's file too, since a writer may have opened it just before the hour changed."""
    return current_hour() - 1, current_hour()


def _read_from(hour: int, start: int) -> tuple[bytes, int]:
    """The whole lines after `start`, and where they end."""
    with suppress(FileNotFoundError), log_of(hour).open("rb") as file:
        file.seek(start)
        lines = file.read().rpartition(b"\n")[0]
        return lines, start + len(lines) + bool(lines)
    return b"", 0
