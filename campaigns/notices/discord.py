"""The Discord webhook client: URL checks, escaping, message limits and the request. It uses no database."""

import asyncio
import math
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

import httpx
from django.conf import settings

from campaigns.notices.models import Webhook
from campaigns.notices.wording import EXCERPT_LENGTH
from campaigns.prose.excerpts import beginning_of
from campaigns.prose.markup import PLAIN_TEXT

MAX_CONTENT = 2000
SUPPRESS_EMBEDS = 1 << 2
MAX_WAIT_SECONDS = 3600
URL_PATTERN = re.compile(r"([a-z]+)://([A-Za-z0-9.:-]+)/[A-Za-z0-9_./~-]+(\?[A-Za-z0-9_=&-]*)?")
MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^ ?[-+]")
ZERO_WIDTH_SPACE = "\u200b"
WEBHOOK_PATH = re.compile(r"/api(?:/v\d+)?(/webhooks/\d+/[\w-]+)/?")
DISCORD_HOST = re.compile(r"(?:\w+\.)?discord(?:app)?\.com")
MAX_THREAD_NAME = 100
# Discord's error codes.
UNKNOWN_CHANNEL, TAG_REQUIRED, THREAD_REQUIRED = 10003, 40067, 220001

_certificates = cache(httpx.create_ssl_context)


@dataclass(frozen=True)
class WebhookResult:
    """The outcome of one request to a webhook."""

    fault: Webhook.Fault | None = None
    # How many seconds the server asks us to wait.
    wait: float = 0
    # The forum thread that the next message goes to, if that has changed.
    thread: str | None = None


def is_allowed(url: str) -> bool:
    """Say whether the site may call that URL.

    The pattern admits no login, and nothing that two parsers might read differently.
    """
    found = URL_PATTERN.fullmatch(url)
    if not found or found[1] not in settings.WEBHOOK_SCHEMES:
        return False
    return found[2].lower().removesuffix(":443") in settings.WEBHOOK_HOSTS


def is_webhook(url: str) -> bool:
    """Say whether an allowed URL can be a webhook. On other hosts, only a channel's link cannot."""
    found = httpx.URL(url)
    if DISCORD_HOST.fullmatch(found.host):
        return bool(WEBHOOK_PATH.fullmatch(found.path))
    return not found.path.startswith("/channels/")


def escape(text: str) -> str:
    """Put a user's text on one line, and escape its markup and anything that looks like a mention."""
    return _escape(" ".join(text.split()))


def _escape(text: str) -> str:
    escaped = re.sub(r"^( ?\d+)\.", r"\1\\.", MARKUP.sub(_with_backslash, text))
    return escaped.replace("@", "@" + ZERO_WIDTH_SPACE)


def _with_backslash(found: re.Match[str]) -> str:
    return found[0][:-1] + "\\" + found[0][-1]


def quote_prose(speaker: str, text: str) -> str:
    """Quote the beginning of some prose, with its emphasis, its line breaks and links that work."""
    markup = replace(
        PLAIN_TEXT,
        escape=_escape,
        inline={**PLAIN_TEXT.inline, "b": "**{}**", "i": "*{}*", "u": "__{}__"},
        blocks={**PLAIN_TEXT.blocks, "h2": "**{}**".format, "hr": _escape},
        address="<{}>".format,
    )
    said = f"{escape(speaker)}: {beginning_of(text, EXCERPT_LENGTH, markup)}"
    return "\n".join(f"> {line}" for line in said.splitlines() if line.strip())


def length(text: str) -> int:
    """Count the text in UTF-16 units, which is the stricter way."""
    return len(text.encode("utf-16-le")) // 2


def truncate(text: str, ending: str) -> str:
    """Join the text and the ending into one message, cutting only the text if it is too long."""
    room = MAX_CONTENT - length(ending)
    if length(text) > room:
        text = text.encode("utf-16-le")[: 2 * (room - 1)].decode("utf-16-le", "ignore") + "…"
    return text + ending


def post(
    url: str, content: str, thread: str = "", title: str = "Palestra", mention: str = ""
) -> WebhookResult:
    """Send one message, which can ping only the user whose id is `mention`.

    In a forum channel it goes to `thread`, or else opens one called `title`.
    """
    if not is_allowed(url):
        return WebhookResult(Webhook.Fault.FORBIDDEN)
    if not is_webhook(url):
        return WebhookResult(Webhook.Fault.GONE)
    pings = {"parse": [], "users": [mention]} if mention else {"parse": []}
    payload = {"content": content, "allowed_mentions": pings, "flags": SUPPRESS_EMBEDS}
    try:
        response = asyncio.run(_request(_address(url, thread), payload))
        error = _field(response, "code")
        if error == THREAD_REQUIRED or (thread and error == UNKNOWN_CHANNEL):
            opening = payload | {"thread_name": title[:MAX_THREAD_NAME]}
            response = asyncio.run(_request(_address(url), opening))
            opened = str(_field(response, "channel_id"))
            return replace(_result_of(response), thread=opened if re.fullmatch("[0-9]{1,20}", opened) else "")
    except (httpx.HTTPError, httpx.InvalidURL, OSError):
        return WebhookResult(Webhook.Fault.SILENT)
    return _result_of(response)


def _address(url: str, thread: str = "") -> httpx.URL:
    """The address to call. Without a version Discord answers as v6, and without `wait` it hides failures."""
    address = httpx.URL(url)
    if found := WEBHOOK_PATH.fullmatch(address.path):
        address = address.copy_with(path=f"/api/v10{found[1]}")
    return address.copy_merge_params({"wait": "true"} | ({"thread_id": thread} if thread else {}))


def _field(response: httpx.Response, name: str) -> Any:
    with suppress(ValueError, TypeError, KeyError):
        return response.json()[name]


def _result_of(response: httpx.Response) -> WebhookResult:
    if response.is_success:
        quota_used_up = response.headers.get("X-RateLimit-Remaining") == "0"
        return WebhookResult(
            wait=_seconds(response.headers.get("X-RateLimit-Reset-After")) if quota_used_up else 0
        )
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        wait = _seconds(response.headers.get("Retry-After"))
        with suppress(TypeError):
            wait = max(wait, _seconds(_field(response, "retry_after")))
        return WebhookResult(Webhook.Fault.BUSY, wait)
    if _field(response, "code") in (THREAD_REQUIRED, TAG_REQUIRED, UNKNOWN_CHANNEL):
        return WebhookResult(Webhook.Fault.NO_THREAD)
    if response.status_code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return WebhookResult(Webhook.Fault.GONE)
    if response.status_code == HTTPStatus.BAD_REQUEST:
        return WebhookResult(Webhook.Fault.REFUSED)
    return WebhookResult(Webhook.Fault.MOVED if response.is_redirect else Webhook.Fault.BROKEN)


async def _request(address: httpx.URL, payload: dict[str, Any]) -> httpx.Response:
    """Send the message.

    This is asynchronous so that one timeout covers the whole exchange: httpx's own starts again at each byte.
    """
    headers = {"User-Agent": f"DiscordBot ({settings.ORIGIN}, {version('palestra')})"}
    client = httpx.AsyncClient(verify=_certificates(), trust_env=False, follow_redirects=False, timeout=None)
    async with client, asyncio.timeout(settings.WEBHOOK_TIMEOUT):
        return await client.post(address, json=payload, headers=headers)


def _seconds(value: str | float | None) -> float:
    try:
        seconds = float(value or 0)
    except ValueError:
        return 0
    return 0 if math.isnan(seconds) else min(max(seconds, 0), MAX_WAIT_SECONDS)
