"""One process's open streams, by topic. It tells them of changes, and ends those that lose their right."""

import asyncio
import json
import logging
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from django.db import close_old_connections

from campaigns.changes.listening import EVERYTHING, listen
from palestra.live.selectors import Watch, review

# Rights are also checked before each change is told.
SECONDS_BETWEEN_REVIEWS = 3
# Onlookers wait a random time before fetching, so players go first. It is longer the more of them there are.
MS_FOR_ONLOOKERS, MS_FOR_EACH_ONLOOKER = 1500, 10
# A browser that has stopped reading is sent no more than this.
MAX_BACKLOG = 50

logger = logging.getLogger(__name__)
# A stream's messages. None ends it.
Outbox = asyncio.Queue[bytes | None]


def message(topic: str, event: str = "", **more: int) -> bytes:
    return (
        (f"event: {event}\n" if event else "") + f"data: {json.dumps({'topic': topic, **more})}\n\n"
    ).encode()


class Hub:
    def __init__(self) -> None:
        self._topics: dict[str, dict[Watch, Outbox]] = defaultdict(dict)
        # The watch that each stream was opened for. Losing it ends the stream.
        self._main: set[Watch] = set()
        self._changed: set[str] = set()
        self._wake, self._ready = asyncio.Event(), asyncio.Event()
        self._database = ThreadPoolExecutor(1, "live")
        self._task: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        return len(self._main)

    async def start(self) -> None:
        """Return once changes are being heard. Only the first call starts anything."""
        if not self._task:
            loop = asyncio.get_running_loop()

            def hear(topics: list[str]) -> None:
                loop.call_soon_threadsafe(self._hear, topics)

            ready = partial(loop.call_soon_threadsafe, self._ready.set)
            threading.Thread(target=listen, args=(hear, ready), daemon=True).start()
            self._task = loop.create_task(self._run())
        await self._ready.wait()

    def add(self, watches: list[Watch], outbox: Outbox) -> None:
        self._main.add(watches[0])
        for watch in watches:
            self._topics[watch.topic][watch] = outbox

    def remove(self, watch: Watch) -> None:
        self._main.discard(watch)
        self._topics[watch.topic].pop(watch, None)
        if not self._topics[watch.topic]:
            del self._topics[watch.topic]

    def _hear(self, topics: list[str]) -> None:
        self._changed.update(self._topics.keys() if EVERYTHING in topics else self._topics.keys() & topics)
        if self._changed:
            self._wake.set()

    async def _run(self) -> None:
        clock = asyncio.get_running_loop().time
        next_review = clock() + SECONDS_BETWEEN_REVIEWS
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(next_review):
                    await self._wake.wait()
            self._wake.clear()
            changed, self._changed = self._changed, set()
            await self._review(changed, changed=True)
            if clock() >= next_review:
                await self._review(set(self._topics), changed=False)
                next_review = clock() + SECONDS_BETWEEN_REVIEWS

    async def _review(self, topics: set[str], changed: bool) -> None:
        watches = [watch for topic in topics for watch in self._topics.get(topic, ())]
        if not watches:
            return
        try:
            work = partial(_review_in_thread, watches, changed)
            lost, with_news = await asyncio.get_running_loop().run_in_executor(self._database, work)
        except Exception:
            logger.exception("Open streams could not be checked.")
            self._changed |= topics if changed else set()
            return
        for watch in sorted(lost | with_news, key=lambda one: one.is_onlooker):
            listeners = self._topics.get(watch.topic, {})
            if (outbox := listeners.get(watch)) is None:
                continue
            if watch in lost:
                outbox.put_nowait(message(watch.topic, "lost"))
                if watch in self._main:
                    outbox.put_nowait(None)
                self.remove(watch)
            elif outbox.qsize() < MAX_BACKLOG:
                spread = MS_FOR_ONLOOKERS + MS_FOR_EACH_ONLOOKER * len(listeners)
                outbox.put_nowait(message(watch.topic, spread=spread if watch.is_onlooker else 0))


def _review_in_thread(watches: list[Watch], changed: bool) -> tuple[set[Watch], set[Watch]]:
    try:
        return review(watches, changed=changed)
    finally:
        close_old_connections()
