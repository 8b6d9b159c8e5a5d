"""Reads the `PALESTRA_` variables. A bad value stops the program with one line, and no password in it."""

import os
import re
from dataclasses import dataclass
from email.utils import parseaddr
from urllib.parse import SplitResult, unquote, urlsplit

WEB_PORTS = {"http": 80, "https": 443}
MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
DISCORD = ["discord.com", "discordapp.com", "ptb.discord.com", "canary.discord.com"]
# In a minute. The first two are for one IP address, which a whole club may share, and the rest for one user.
LIMITS = {"sign-ups": 200, "sign-ins": 300, "turns": 3000, "posts": 600, "invitations": 120}


class BadSetting(SystemExit):
    """An exit, because Django would wrap any other exception from its settings in a traceback."""


@dataclass(frozen=True)
class Site:
    host: str
    origin: str
    secure: bool


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    user: str
    password: str
    starttls: bool
    ssl: bool


def variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def port() -> int:
    value = variable("PALESTRA_PORT") or "8000"
    if not (re.fullmatch(r"[0-9]{1,5}", value) and 1 <= int(value) <= 65535):
        raise BadSetting(f"PALESTRA_PORT must be a number from 1 to 65535, not {value!r}.")
    return int(value)


def processes() -> int:
    value = variable("PALESTRA_PROCESSES") or str(min(2, os.cpu_count() or 1))
    if not (re.fullmatch(r"[0-9]{1,2}", value) and 1 <= int(value) <= 64):
        raise BadSetting(f"PALESTRA_PROCESSES must be a number from 1 to 64, not {value!r}.")
    return int(value)


def site() -> Site | None:
    """The public address, spelt as a browser spells it in its Host and Origin headers."""
    value = variable("PALESTRA_URL")
    if not value:
        return None
    url, host = _address(value, WEB_PORTS)
    if not host or "@" in url.netloc:
        raise BadSetting(
            "PALESTRA_URL must be an address with no path, such as https://palestra.example.org."
        )
    host = f"[{host}]" if ":" in host else host
    suffix = "" if url.port in (None, WEB_PORTS[url.scheme]) else f":{url.port}"
    return Site(host, f"{url.scheme}://{host}{suffix}", secure=url.scheme == "https")


def mail_server() -> MailServer | None:
    value = variable("PALESTRA_EMAIL_URL")
    if not value:
        return None
    url, host = _address(value, MAIL_PORTS)
    if not host or bool(url.username) != bool(url.password):
        raise BadSetting(
            "PALESTRA_EMAIL_URL must look like smtp://host:25, smtp+tls://user:password@host:587"
            " or smtps://user:password@host:465, with any symbols in the password percent-encoded."
        )
    return MailServer(
        host=host,
        port=url.port or MAIL_PORTS[url.scheme],
        user=unquote(url.username or ""),
        password=unquote(url.password or ""),
        starttls=url.scheme == "smtp+tls",
        ssl=url.scheme == "smtps",
    )


def sender(host: str) -> str:
    value = variable("PALESTRA_EMAIL_FROM")
    if not value:
        return f"Palestra <palestra@{host}>"
    if not (value.isprintable() and re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(value)[1])):
        raise BadSetting(f"PALESTRA_EMAIL_FROM must look like 'Palestra <club@example.org>', not {value!r}.")
    return value


def webhook_hosts() -> list[str]:
    value = variable("PALESTRA_WEBHOOK_HOSTS").lower()
    if value == "none":
        return []
    hosts = [host.removesuffix(":443") for host in value.replace(",", " ").split()] or DISCORD
    if not all(re.fullmatch(r"[a-z0-9.-]+(:[0-9]{1,5})?", host) for host in hosts):
        raise BadSetting(
            "PALESTRA_WEBHOOK_HOSTS must look like discord.com,chat.example.org:8443, or be none."
        )
    return hosts


def open_signup() -> bool:
    value = variable("PALESTRA_SIGNUP").lower() or "open"
    if value not in ("open", "invitation"):
        raise BadSetting(f"PALESTRA_SIGNUP must be open or invitation, not {value!r}.")
    return value == "open"


def limits() -> dict[str, int]:
    chosen = dict(LIMITS)
    for item in variable("PALESTRA_LIMITS").lower().replace(",", " ").split():
        name, _equals, number = item.partition("=")
        if name not in LIMITS or not re.fullmatch(r"[1-9][0-9]{0,8}", number):
            raise BadSetting(
                f"PALESTRA_LIMITS must look like posts=60,sign-ups=10, with names among {', '.join(LIMITS)}."
            )
        chosen[name] = int(number)
    return chosen


def _address(value: str, schemes: dict[str, int]) -> tuple[SplitResult, str]:
    """Split an address that names only a server. The host is empty if it is anything else."""
    try:
        url = urlsplit(value)
        host = (url.hostname or "").encode("idna").decode()
        bare = url.port != 0 and url.path in ("", "/") and not url.query and not url.fragment
    except ValueError:
        return urlsplit(""), ""
    return url, host if bare and url.scheme in schemes and re.fullmatch(r"[a-z0-9._:-]+", host) else ""
