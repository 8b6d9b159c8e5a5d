"""The ASGI app that keeps streams open, with no thread and no database connection for each."""

import asyncio
from http import HTTPStatus

from palestra.hosting.gateway import Application, Message, Receive, Send
from palestra.live.hub import Hub, Outbox, message
from palestra.live.selectors import Watch
from palestra.live.views import GRANT

# Well within the 60 seconds after which nginx closes a silent connection.
SECONDS_BETWEEN_HEARTBEATS = 25
HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    # Tells nginx not to buffer.
    (b"x-accel-buffering", b"no"),
]


class Streams:
    """Every request goes to `site`. If its view grants a stream, that takes the place of its reply."""

    def __init__(self, site: Application, max_streams: int) -> None:
        self.site, self.max_streams, self.hub = site, max_streams, Hub()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if not scope.get("path", "").endswith("/live"):
            await self.site(scope, receive, send)
            return
        await self.hub.start()
        # Past the limit the view's 204 goes out, and that page polls.
        has_room = len(self.hub) < self.max_streams

        async def send_unless_granted(part: Message) -> None:
            if not (has_room and GRANT in scope):
                await send(part)

        await self.site(scope, receive, send_unless_granted)
        if has_room and GRANT in scope:
            watches, refused = scope.pop(GRANT)
            await self._stream(watches, refused, receive, send)

    async def _stream(self, watches: list[Watch], refused: list[str], receive: Receive, send: Send) -> None:
        outbox: Outbox = asyncio.Queue()
        outbox.put_nowait(b"retry: 3000\n\n" + b"".join(message(topic, "lost") for topic in refused))
        self.hub.add(watches, outbox)
        hang_up = asyncio.create_task(_end_on_disconnect(receive, outbox))
        try:
            await send({"type": "http.response.start", "status": HTTPStatus.OK.value, "headers": HEADERS})
            while (body := await _next_message(outbox)) is not None:
                await send({"type": "http.response.body", "body": body, "more_body": True})
            if not hang_up.done():
                await send({"type": "http.response.body", "body": b""})
        finally:
            hang_up.cancel()
            for watch in watches:
                self.hub.remove(watch)


async def _next_message(outbox: Outbox) -> bytes | None:
    try:
        async with asyncio.timeout(SECONDS_BETWEEN_HEARTBEATS):
            return await outbox.get()
    except TimeoutError:
        return b":\n\n"


async def _end_on_disconnect(receive: Receive, outbox: Outbox) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    outbox.put_nowait(None)
