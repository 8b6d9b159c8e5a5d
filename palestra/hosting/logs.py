"""A log formatter that hides secrets.

It filters the finished record, since a traceback may quote anything.
"""

import logging
import re
from urllib.parse import quote, unquote, urlsplit

from django.conf import settings

HIDDEN = "[hidden]"
# A token follows each of these, in a path or in the `next` of a query.
TOKEN_PATH_PREFIXES = (
    "invitations",
    "claim/place",
    "claim",
    "notices/feed",
    "notices/stop",
    "reset/key",
    "confirm-email",
)
_STARTS = "|".join(TOKEN_PATH_PREFIXES).replace("/", "(?:/|%2F)")
# The first group of each is kept.
SECRETS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"((?:/|%2F)(?:{_STARTS})(?:/|%2F))[\w:%-]{{8,}}",
        r"(/api/(?:v\d+/)?webhooks/)[^\s'\"]+",
        r"(://[^\s:/@]*:)[^\s/]+(?=@)",
        # An API token, and whatever else was sent as one.
        r"(\bpalestra_)[\w-]{43}",
        r"(\bBearer +)[^\s'\"]+",
        # A seed, in hexadecimal or as Python writes bytes.
        r"()[0-9a-f]{64}",
        r"(\bb(['\"]))(?:\\.|(?!\2)[^\\\n]){32,}",
        # PostgreSQL quotes the row that it refused.
        r"(DETAIL: +)(?s:.*?)(?=\n\n|\Z)",
    )
]


def _passwords() -> list[str]:
    databases = [str(database.get("PASSWORD") or "") for database in settings.DATABASES.values()]
    shared = [(settings.BUCKET or {}).get("secret_key"), unquote(urlsplit(settings.REDIS_URL).password or "")]
    known = filter(None, [settings.SECRET_KEY, settings.EMAIL_HOST_PASSWORD, *databases, *shared])
    spellings = {spelt for secret in known for spelt in (secret, quote(secret, safe=""), repr(secret)[1:-1])}
    return sorted(spellings, key=len, reverse=True)


def redact(text: str) -> str:
    for password in _passwords():
        text = text.replace(password, HIDDEN)
    for host in (*settings.WEBHOOK_HOSTS, *settings.PUSH_HOSTS):
        pattern = re.escape(host).replace(r"\*", r"[\w.-]+")
        text = re.sub(rf"(://{pattern}(?::443)?/)[^\s'\"]+", rf"\1{HIDDEN}", text, flags=re.IGNORECASE)
    for secret in SECRETS:
        text = secret.sub(rf"\1{HIDDEN}", text)
    return text


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))
