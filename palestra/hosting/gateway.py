"""Runs a WSGI application on a few threads of an ASGI server.

An ordinary request crosses to its thread once and comes back once. The libraries that do this job cross for
every part of a request and its reply, and on a busy machine each crossing waits for the scheduler.
"""

import asyncio
import io
import sys
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from wsgiref.types import WSGIApplication

# A body is read this far before a thread is taken. The application reads the rest, or refuses it.
READ_AHEAD = 256 * 1024

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class Gateway:
    def __init__(self, application: WSGIApplication, threads: int) -> None:
        self._application, self._threads = application, ThreadPoolExecutor(threads, "request")

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        loop = asyncio.get_running_loop()
        body = _Body(receive, loop)
        while body.has_more and len(body.ready) < READ_AHEAD:
            await body.receive_more()
        if body.is_cut_short:
            return

        def send_from_thread(message: Message) -> None:
            asyncio.run_coroutine_threadsafe(_send(send, message), loop).result()

        environ = _environ(scope, io.BufferedReader(body))
        for message in await loop.run_in_executor(self._threads, self._respond, environ, send_from_thread):
            await send(message)

    def _respond(self, environ: dict[str, Any], send: Callable[[Message], None]) -> list[Message]:
        """Return what is left to send. Only a reply that streams is sent from here."""
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], exc_info: object = None) -> Any:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers
            ]

        chunks: Iterable[bytes] = self._application(environ, start_response)
        if isinstance(chunks, list):
            return [start, {"type": "http.response.body", "body": b"".join(chunks)}]
        try:
            send(start)
            for chunk in chunks:
                send({"type": "http.response.body", "body": chunk, "more_body": True})
        finally:
            getattr(chunks, "close", lambda: None)()
        return [{"type": "http.response.body", "body": b""}]


async def _send(send: Send, message: Message) -> None:
    await send(message)


class _Body(io.RawIOBase):
    """A request's body, as a file that a thread can read."""

    def __init__(self, receive: Receive, loop: asyncio.AbstractEventLoop) -> None:
        self._receive, self._loop = receive, loop
        self.ready, self.has_more, self.is_cut_short = bytearray(), True, False

    async def receive_more(self) -> None:
        message = await self._receive()
        self.ready += message.get("body", b"")
        self.has_more = message.get("more_body", False)
        self.is_cut_short = message["type"] == "http.disconnect"

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while self.has_more and not self.ready:
            asyncio.run_coroutine_threadsafe(self.receive_more(), self._loop).result()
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
