"""Lets the requests that can wait do so while others run, so that a busy site is slow only for onlookers."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

# An onlooker's page puts this in the query with which it asks for news.
CAN_WAIT = b"&watching=1"
# Well within the time after which a page gives a request up.
MOST_SECONDS_TO_WAIT = 20


class Priority:
    def __init__(self) -> None:
        self._urgent, self._none_urgent, self._one_at_a_time = 0, asyncio.Event(), asyncio.Lock()
        self._none_urgent.set()

    @asynccontextmanager
    async def turn_of(self, query: bytes) -> AsyncIterator[None]:
        if CAN_WAIT in query:
            deadline = asyncio.get_running_loop().time() + MOST_SECONDS_TO_WAIT
            async with self._one_at_a_time:
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(deadline):
                        await self._none_urgent.wait()
                yield
            return
        self._urgent += 1
        self._none_urgent.clear()
        try:
            yield
        finally:
            self._urgent -= 1
            if not self._urgent:
                self._none_urgent.set()
