"""Runs a WSGI application on a few threads of an ASGI server.

An ordinary request crosses to its thread once and comes back once. The libraries that do this job cross for
every part of a request and its reply, and on a busy machine each crossing waits for the scheduler.

No thread waits for a slow client: an upload is gathered first, and a download is read a batch at a time.
An upload too long to gather has a thread apart, so that it delays no page.
"""

import asyncio
import io
import sys
import tempfile
from collections.abc import Awaitable, Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar
from wsgiref.types import WSGIApplication

from palestra.hosting.priority import Priority

# This much of a request or of a streamed reply is kept in memory.
READ_AHEAD = 256 * 1024
# A longer request is gathered in a file, this far. The application reads the rest, or refuses it.
MAX_GATHERED = 21 * 1024 * 1024
# More wait their turn, so that they cannot fill the disk.
UPLOADS_AT_A_TIME = 32
SECONDS_OF_SILENCE = 60

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]
Result = TypeVar("Result")
Parts = Generator[Message, None, None]


class Gateway:
    def __init__(self, application: WSGIApplication, threads: int) -> None:
        self._application, self._threads = application, ThreadPoolExecutor(threads, "request")
        self._for_long_uploads = ThreadPoolExecutor(1, "upload")
        self._uploads = asyncio.Semaphore(UPLOADS_AT_A_TIME)
        self._priority = Priority()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        body = _Body(receive, asyncio.get_running_loop())
        while body.has_more and len(body.ready) < READ_AHEAD:
            await body.receive_more()
        if not body.has_more:
            return await self._serve(scope, body, send)
        async with self._uploads:
            with tempfile.TemporaryFile() as file:
                await body.gather_in(file)
                return await self._serve(scope, body, send)

    async def in_thread(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Call it on one of the application's threads."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, function, *arguments)

    async def _serve(self, scope: Message, body: "_Body", send: Send) -> None:
        if body.is_cut_short:
            return
        if body.has_more:
            loop = asyncio.get_running_loop()
            thread = self._for_long_uploads
            start, part, rest = await loop.run_in_executor(thread, self._respond, scope, body)
        else:
            async with self._priority.turn_of(scope["query_string"]):
                start, part, rest = await self.in_thread(self._respond, scope, body)
        try:
            await send(start)
            await send(part)
            while rest and part["more_body"]:
                part = await self.in_thread(next, rest)
                await send(part)
        finally:
            if rest and part["more_body"]:
                self._threads.submit(rest.close)

    def _respond(self, scope: Message, body: "_Body") -> tuple[Message, Message, Parts | None]:
        """Return the reply's start, its first part and, if it streams, its other parts."""
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], exc_info: object = None) -> Any:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers
            ]

        # Made only now, so that a request that waits its turn keeps no buffer.
        environ = _environ(scope, io.BufferedReader(body))
        chunks: Iterable[bytes] = self._application(environ, start_response)
        if isinstance(chunks, list):
            return start, {"type": "http.response.body", "body": b"".join(chunks)}, None
        parts = _parts(chunks)
        return start, next(parts), parts


def _parts(chunks: Iterable[bytes]) -> Parts:
    """`chunks` is closed before the last part is given."""
    batch = bytearray()
    try:
        for chunk in chunks:
            batch += chunk
            if len(batch) >= READ_AHEAD:
                yield {"type": "http.response.body", "body": bytes(batch), "more_body": True}
                batch.clear()
    finally:
        getattr(chunks, "close", lambda: None)()
    yield {"type": "http.response.body", "body": bytes(batch), "more_body": False}


class _Body(io.RawIOBase):
    """A request's body, as a file that a thread can read."""

    def __init__(self, receive: Receive, loop: asyncio.AbstractEventLoop) -> None:
        self._receive, self._loop = receive, loop
        self._gathered: io.BufferedIOBase = io.BytesIO()
        self.ready, self.has_more, self.is_cut_short = bytearray(), True, False

    async def receive_more(self) -> None:
        message = await self._receive()
        self.ready += message.get("body", b"")
        self.has_more = message.get("more_body", False)
        self.is_cut_short = message["type"] == "http.disconnect"

    async def _receive_or_give_up(self) -> None:
        try:
            await asyncio.wait_for(self.receive_more(), SECONDS_OF_SILENCE)
        except TimeoutError:
            self.has_more, self.is_cut_short = False, True

    async def gather_in(self, file: io.BufferedIOBase) -> None:
        while self.has_more and file.tell() < MAX_GATHERED:
            file.write(self.ready)
            self.ready.clear()
            await self._receive_or_give_up()
        file.seek(0)
        self._gathered = file

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if size := self._gathered.readinto(buffer):
            return size
        while self.has_more and not self.ready:
            asyncio.run_coroutine_threadsafe(self._receive_or_give_up(), self._loop).result()
        if self.is_cut_short:
            raise ConnectionResetError("The request was not sent whole.")
        size = min(len(buffer), len(self.ready))
        buffer[:size] = self.ready[:size]
        del self.ready[:size]
        return size


def _environ(scope: Message, body: io.BufferedReader) -> dict[str, Any]:
    """As PEP 3333 has it."""
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
        "asgi.scope": scope,
    }
    for raw_name, raw_value in scope["headers"]:
        name, value = raw_name.decode("latin-1").upper(), raw_value.decode("latin-1")
        # `X_Forwarded_For` must not pass for the proxy's `X-Forwarded-For`.
        if "_" in name:
            continue
        key = ("" if name in ("CONTENT-TYPE", "CONTENT-LENGTH") else "HTTP_") + name.replace("-", "_")
        environ[key] = (
            f"{environ[key]}{'; ' if name == 'COOKIE' else ','}{value}" if key in environ else value
        )
    return environ
