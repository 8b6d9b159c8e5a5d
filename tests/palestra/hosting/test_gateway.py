import asyncio
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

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
@pytest.mark.parametrize("size", [0, 10, 3 * READ_AHEAD])
def test_a_body_of_any_size_goes_through_whole(query, size):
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
