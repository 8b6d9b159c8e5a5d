"""Lets signed-out pages share one reply, since a crowd of them asks for the same news at once.

Each request still reads the fight's version, so a shared reply is never out of date or newly private.
"""

import asyncio
import re
from collections.abc import Hashable
from http import HTTPStatus

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import Error, close_old_connections
from django.http import parse_cookie

from combat.selectors.fights import Version, visible_version
from palestra.hosting.gateway import Gateway, Message, Receive, Send

SECONDS_KEPT = 3
FIGHT_PATH = re.compile(r"/fights/([0-9]{1,18})/")
# All that the reply to such a request depends on, besides its address and the fight.
HEADERS = (b"host", b"accept-language", b"x-forwarded-proto")
COOKIES = (settings.LANGUAGE_COOKIE_NAME, "time_zone")


class SharedNews:
    def __init__(self, site: Gateway) -> None:
        self._site = site
        # A reply's messages. There are none if it turned out not to be one to share.
        self._replies: dict[Hashable, asyncio.Future[list[Message]]] = {}

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        key = await self._key(scope)
        if key and key not in self._replies:
            await self._serve_and_keep(key, scope, receive, send)
        elif key and (reply := await asyncio.shield(self._replies[key])):
            for message in reply:
                await send(message)
        else:
            await self._site(scope, receive, send)

    async def _key(self, scope: Message) -> Hashable:
        """None unless this is a signed-out page that asks for a public fight's news."""
        address = FIGHT_PATH.fullmatch(scope["path"])
        if not address or scope["method"] != "GET" or not scope["query_string"].startswith(b"revision="):
            return None
        cookies = parse_cookie(
            b";".join(value for name, value in scope["headers"] if name == b"cookie").decode("latin-1")
        )
        if b"hx-request" not in dict(scope["headers"]) or settings.SESSION_COOKIE_NAME in cookies:
            return None
        version = await self._site.in_thread(_public_version, int(address[1]))
        # A header may come twice, and Django reads both.
        told = tuple((name, value) for name, value in scope["headers"] if name in HEADERS)
        reader = told, *map(cookies.get, COOKIES)
        return version and (version, scope["path"], scope["query_string"], reader)

    async def _serve_and_keep(self, key: Hashable, scope: Message, receive: Receive, send: Send) -> None:
        loop = asyncio.get_running_loop()
        kept = self._replies[key] = loop.create_future()
        reply: list[Message] = []

        async def keep(message: Message) -> None:
            reply.append(message)

        try:
            await self._site(scope, receive, keep)
        finally:
            kept.set_result(reply if _may_be_shared(reply) else [])
            loop.call_later(SECONDS_KEPT, self._replies.pop, key)
        for message in reply:
            await send(message)


def _may_be_shared(reply: list[Message]) -> bool:
    if not reply or reply[0]["status"] not in (HTTPStatus.OK, HTTPStatus.NO_CONTENT):
        return False
    return all(name.lower() != b"set-cookie" for name, _value in reply[0]["headers"])


def _public_version(fight_id: int) -> Version | None:
    """If the database fails, Django is left to meet that too, and to answer for it."""
    try:
        return visible_version(AnonymousUser(), fight_id)
    except Error:
        return None
    finally:
        close_old_connections()
