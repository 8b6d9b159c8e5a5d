"""The Discord webhook client: URL checks, escaping, message limits and the request. It uses no database."""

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
MAX_WAIT_SECONDS = 3600
URL_PATTERN = re.compile(r"([a-z]+)://([A-Za-z0-9.:-]+)/[A-Za-z0-9_./~-]+(\?[A-Za-z0-9_=&-]*)?")
MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]")
ZERO_WIDTH_SPACE = "\u200b"

_certificates = cache(httpx.create_ssl_context)


@dataclass(frozen=True)
class WebhookResult:
    """The outcome of one request to a webhook."""

    fault: Webhook.Fault | None = None
    # How many seconds the server asks us to wait.
    wait: float = 0


def is_allowed(url: str) -> bool:
    """Say whether the site may call that URL.

    The pattern admits no login, and nothing that two parsers might read differently.
    """
    found = URL_PATTERN.fullmatch(url)
    if not found or found[1] not in settings.WEBHOOK_SCHEMES:
        return False
    return found[2].lower().removesuffix(":443") in settings.WEBHOOK_HOSTS


def escape(text: str) -> str:
    """Put a user's text on one line, and escape its markup and anything that looks like a mention."""
    escaped = MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return escaped.replace("@", "@" + ZERO_WIDTH_SPACE)


def length(text: str) -> int:
    """Count the text in UTF-16 units, which is the stricter way."""
    return len(text.encode("utf-16-le")) // 2


def truncate(text: str, ending: str) -> str:
    """Join the text and the ending into one message, cutting only the text if it is too long."""
    room = MAX_CONTENT - length(ending)
    if length(text) > room:
        text = text.encode("utf-16-le")[: 2 * (room - 1)].decode("utf-16-le", "ignore") + "…"
    return text + ending


def post(url: str, content: str) -> WebhookResult:
    if not is_allowed(url):
        return WebhookResult(Webhook.Fault.FORBIDDEN)
    try:
        response = asyncio.run(_request(url, content))
    except (httpx.HTTPError, httpx.InvalidURL, OSError):
        return WebhookResult(Webhook.Fault.SILENT)
    if response.is_success:
        quota_used_up = response.headers.get("X-RateLimit-Remaining") == "0"
        return WebhookResult(
            wait=_seconds(response.headers.get("X-RateLimit-Reset-After")) if quota_used_up else 0
        )
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        wait = _seconds(response.headers.get("Retry-After"))
        with suppress(ValueError, TypeError, KeyError):
            wait = max(wait, _seconds(response.json()["retry_after"]))
        return WebhookResult(Webhook.Fault.BUSY, wait)
    if response.status_code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return WebhookResult(Webhook.Fault.GONE)
    if response.status_code == HTTPStatus.BAD_REQUEST:
        return WebhookResult(Webhook.Fault.REFUSED)
    return WebhookResult(Webhook.Fault.MOVED if response.is_redirect else Webhook.Fault.BROKEN)


async def _request(url: str, content: str) -> httpx.Response:
    """Send the message.

    This is asynchronous so that one timeout covers the whole exchange: httpx's own starts again at each byte.
    """
    payload = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    client = httpx.AsyncClient(verify=_certificates(), trust_env=False, follow_redirects=False, timeout=None)
    async with client, asyncio.timeout(settings.WEBHOOK_TIMEOUT):
        return await client.post(url, json=payload, headers={"User-Agent": "Palestra"})


def _seconds(value: str | float | None) -> float:
    try:
        seconds = float(value or 0)
    except ValueError:
        return 0
    return 0 if math.isnan(seconds) else min(max(seconds, 0), MAX_WAIT_SECONDS)
