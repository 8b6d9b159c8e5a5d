import asyncio
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from palestra.hosting import gateway
from palestra.hosting.gateway import READ_AHEAD, Gateway


def echo(environ, start_response):
    start_response("200 OK", [("X-Seen", f"{environ['PATH_INFO']} {environ.get('HTTP_X_FORWARDED_FOR')}")])
    body = environ["wsgi.input"].read()
    return iter([body[:5], body[5:]]) if environ["QUERY_STRING"] else [body]


def run(coroutine):
    """In a thread of its own, since a browser test may have left a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


@pytest.mark.parametrize("query", ["", "?stream"])
@pytest.mark.parametrize("size", [0, 10, 2 * READ_AHEAD, 5 * READ_AHEAD])
def test_a_body_of_any_size_goes_through_whole(query, size, monkeypatch):
    monkeypatch.setattr(gateway, "MAX_GATHERED", 3 * READ_AHEAD)
    sent = bytes(n % 251 for n in range(size))

    async def parts():
        for start in range(0, size, 70_000):
            yield sent[start : start + 70_000]

    async def ask():
        transport = httpx.ASGITransport(Gateway(echo, 1))
        headers = [("X-Forwarded-For", "a"), ("X-Forwarded-For", "b"), ("X_Forwarded_For", "forged")]
        async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1:1") as client:
            return await client.post(f"/a%20b{query}", content=parts(), headers=headers)

    reply = run(ask())
    assert (reply.content, reply.headers["X-Seen"]) == (sent, "/a b a,b")


def test_a_request_that_is_cut_short_never_reaches_the_site():
    messages = [
        {"type": "http.request", "body": b"text=half", "more_body": True},
        {"type": "http.disconnect"},
    ]
    reached = []

    async def receive():
        return messages.pop(0)

    run(Gateway(lambda *call: reached.append(call), 1)({}, receive, None))
    assert (messages, reached) == ([], [])


@pytest.mark.parametrize(
    ("slow", "gathered"), [("upload", 3 * READ_AHEAD), ("upload", 0), ("download", 3 * READ_AHEAD)]
)
def test_a_slow_client_keeps_no_thread_from_the_others(slow, gathered, monkeypatch):
    monkeypatch.setattr(gateway, "MAX_GATHERED", gathered)

    async def visit():
        site, stalled, resumed = Gateway(echo, 1), asyncio.Event(), asyncio.Event()

        async def stall(when):
            if when == slow:
                stalled.set()
                await resumed.wait()

        async def parts():
            yield bytes(2 * READ_AHEAD)
            await stall("upload")
            yield b"end"

        async def over_a_slow_line(scope, receive, send):
            async def send_slowly(message):
                if message.get("more_body"):
                    await stall("download")
                await send(message)

            await site(scope, receive, send_slowly)

        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(over_a_slow_line), base_url="http://127.0.0.1:1"
        ) as client:
            long = asyncio.create_task(client.post("/?stream", content=parts()))
            await stalled.wait()
            try:
                short = await asyncio.wait_for(client.post("/", content=b"turn"), 20)
            finally:
                resumed.set()
            return short.content, (await long).content

    assert run(visit()) == (b"turn", bytes(2 * READ_AHEAD) + b"end")


def test_an_upload_that_falls_silent_is_given_up(monkeypatch):
    monkeypatch.setattr(gateway, "SECONDS_OF_SILENCE", 0.01)
    messages, reached = [{"type": "http.request", "body": bytes(READ_AHEAD), "more_body": True}], []

    async def receive():
        return messages.pop() if messages else await asyncio.Future()

    run(Gateway(lambda *call: reached.append(call), 1)({}, receive, None))
    assert (messages, reached) == ([], [])
