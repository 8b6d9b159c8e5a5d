"""Discord's side of a webhook: its addresses, its markup, its limits and its answers. No database here."""

import asyncio
import math
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from http import HTTPStatus

import httpx
from django.conf import settings

from campaigns.notices.models import Webhook

MAX_CONTENT = 2000
SUPPRESS_EMBEDS = 1 << 2
LONGEST_WAIT = 3600
ADDRESS = re.compile(r"([a-z]+)://([A-Za-z0-9.:-]+)/[A-Za-z0-9_./~-]+(\?[A-Za-z0-9_=&-]*)?")
MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]")
ZERO_WIDTH_SPACE = "\u200b"

_certificates = cache(httpx.create_ssl_context)


@dataclass(frozen=True)
class Answer:
    fault: Webhook.Fault | None = None
    # How many seconds the server asks us to stay away.
    wait: float = 0


def is_allowed(url: str) -> bool:
    """The pattern leaves no room for a login, or for anything that two parsers might read differently."""
    found = ADDRESS.fullmatch(url)
    if not found or found[1] not in settings.WEBHOOK_SCHEMES:
        return False
    return found[2].lower().removesuffix(":443") in settings.WEBHOOK_HOSTS


def plain(text: str) -> str:
    """Someone's words on one line, with no markup and nothing that looks like a mention."""
    escaped = MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return escaped.replace("@", "@" + ZERO_WIDTH_SPACE)


def length(text: str) -> int:
    """In UTF-16 units, the stricter way to count."""
    return len(text.encode("utf-16-le")) // 2


def fit(text: str, ending: str) -> str:
    """Cut the text, and never the ending, to make one message."""
    room = MAX_CONTENT - length(ending)
    if length(text) > room:
        text = text.encode("utf-16-le")[: 2 * (room - 1)].decode("utf-16-le", "ignore") + "…"
    return text + ending


def post(url: str, content: str) -> Answer:
    if not is_allowed(url):
        return Answer(Webhook.Fault.FORBIDDEN)
    try:
        response = asyncio.run(_request(url, content))
    except (httpx.HTTPError, httpx.InvalidURL, OSError):
        return Answer(Webhook.Fault.SILENT)
    if response.is_success:
        spent = response.headers.get("X-RateLimit-Remaining") == "0"
        return Answer(wait=_seconds(response.headers.get("X-RateLimit-Reset-After")) if spent else 0)
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        wait = _seconds(response.headers.get("Retry-After"))
        with suppress(ValueError, TypeError, KeyError):
            wait = max(wait, _seconds(response.json()["retry_after"]))
        return Answer(Webhook.Fault.BUSY, wait)
    if response.status_code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Answer(Webhook.Fault.GONE)
    if response.status_code == HTTPStatus.BAD_REQUEST:
        return Answer(Webhook.Fault.REFUSED)
    return Answer(Webhook.Fault.MOVED if response.is_redirect else Webhook.Fault.BROKEN)


async def _request(url: str, content: str) -> httpx.Response:
    """Asynchronous for the sake of one limit on the whole exchange: httpx's own starts again at each byte."""
    payload = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    client = httpx.AsyncClient(verify=_certificates(), trust_env=False, follow_redirects=False, timeout=None)
    async with client, asyncio.timeout(settings.WEBHOOK_TIMEOUT):
        return await client.post(url, json=payload, headers={"User-Agent": "Palestra"})


def _seconds(value: str | float | None) -> float:
    try:
        seconds = float(value or 0)
    except ValueError:
        return 0
    return 0 if math.isnan(seconds) else min(max(seconds, 0), LONGEST_WAIT)
