"""Reads the `PALESTRA_` variables. A bad value stops the program with one line, and no password in it."""

import os
import re
from dataclasses import dataclass
from email.utils import parseaddr
from urllib.parse import ParseResult

from django.core.mail.message import sanitize_address
from environ import Env

WEB_PORTS = {"http": 80, "https": 443}
MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
DISCORD_HOSTS = ["discord.com", "discordapp.com", "ptb.discord.com", "canary.discord.com"]
# Those of Chrome, of Chromium's other builds, and of Firefox, Safari and Edge.
PUSH_SERVICES = [
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
]
# In a minute. The first two are for one IP address, which a whole club may share, and the rest for one user.
LIMITS = {"sign-ups": 200, "sign-ins": 300, "turns": 3000, "posts": 600, "invitations": 120, "api": 600}


class BadSetting(SystemExit):
    """A bad setting. It is a SystemExit because Django would print any other exception with a traceback."""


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


def _env() -> Env:
    """django-environ, set so that a blank value counts as unset and `$NAME` is not a reference."""
    env = Env()
    env.escape_proxy = True
    env.ENVIRON = {
        name: text.strip().replace("$", r"\$") for name, text in os.environ.items() if text.strip()
    }
    return env


def variable(name: str, default: str = "") -> str:
    return str(_env().str(name, default))


def port() -> int:
    return _int_variable("PALESTRA_PORT", 8000, most=65535)


def picture_quota() -> int:
    """The megabytes of pictures that one campaign may keep."""
    return _int_variable("PALESTRA_PICTURE_QUOTA", 200, most=99_999)


def processes() -> int:
    return _int_variable("PALESTRA_PROCESSES", min(2, os.cpu_count() or 1), most=64)


def site() -> Site | None:
    """The public address, spelt as a browser spells it in its Host and Origin headers."""
    if "PALESTRA_URL" not in _env():
        return None
    url, host = _url_variable("PALESTRA_URL", WEB_PORTS)
    if not url or "@" in url.netloc:
        raise BadSetting(
            "PALESTRA_URL must be an address with no path, such as https://palestra.example.org."
        )
    host = f"[{host}]" if ":" in host else host
    suffix = "" if url.port in (None, WEB_PORTS[url.scheme]) else f":{url.port}"
    return Site(host, f"{url.scheme}://{host}{suffix}", secure=url.scheme == "https")


def mail_server() -> MailServer | None:
    if "PALESTRA_EMAIL_URL" not in _env():
        return None
    url, host = _url_variable("PALESTRA_EMAIL_URL", MAIL_PORTS)
    if not url or bool(url.username) != bool(url.password):
        raise BadSetting(
            "PALESTRA_EMAIL_URL must look like smtp://host:25, smtp+tls://user:password@host:587"
            " or smtps://user:password@host:465, with any symbols in the password percent-encoded."
        )
    login = Env.email_url_config(url)
    user, password = login["EMAIL_HOST_USER"] or "", login["EMAIL_HOST_PASSWORD"] or ""
    # django-environ would take smtps for STARTTLS. Here it means TLS from the start.
    starttls, ssl = url.scheme == "smtp+tls", url.scheme == "smtps"
    return MailServer(host, url.port or MAIL_PORTS[url.scheme], user, password, starttls, ssl)


def sender(host: str) -> str:
    value = variable("PALESTRA_EMAIL_FROM")
    if not value:
        return f"Palestra <palestra@{host}>"
    if not (value.isprintable() and _can_send_from(value)):
        raise BadSetting(f"PALESTRA_EMAIL_FROM must look like 'Palestra <club@example.org>', not {value!r}.")
    return value


def _can_send_from(sender: str) -> bool:
    try:
        # Django does this to the sender of every email.
        sanitize_address(sender, "utf-8")
    except ValueError:
        return False
    return bool(re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(sender)[1]))


def webhook_hosts() -> list[str]:
    value = variable("PALESTRA_WEBHOOK_HOSTS").lower()
    if value == "none":
        return []
    hosts = [host.removesuffix(":443") for host in value.replace(",", " ").split()] or DISCORD_HOSTS
    if not all(re.fullmatch(r"[a-z0-9.-]+(:[0-9]{1,5})?", host) for host in hosts):
        raise BadSetting(
            "PALESTRA_WEBHOOK_HOSTS must look like discord.com,chat.example.org:8443, or be none."
        )
    return hosts


def arena_is_open() -> bool:
    value = variable("PALESTRA_ARENA", "on").lower()
    if value not in ("on", "off"):
        raise BadSetting(f"PALESTRA_ARENA must be on or off, not {value!r}.")
    return value == "on"


def push_hosts() -> list[str]:
    value = variable("PALESTRA_PUSH_HOSTS").lower()
    if value == "none":
        return []
    hosts = [host.removesuffix(":443") for host in value.replace(",", " ").split()]
    if not all(re.fullmatch(r"(\*\.)?[a-z0-9.-]+(:[0-9]{1,5})?", host) for host in hosts):
        raise BadSetting(
            "PALESTRA_PUSH_HOSTS must look like push.example.org,*.example.net:8443, or be none."
        )
    return [*PUSH_SERVICES, *hosts]


def open_signup() -> bool:
    value = variable("PALESTRA_SIGNUP", "open").lower()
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


def _int_variable(name: str, default: int, *, most: int) -> int:
    value = variable(name, str(default))
    if not (re.fullmatch(r"[0-9]{1,5}", value) and 1 <= int(value) <= most):
        raise BadSetting(f"{name} must be a number from 1 to {most}, not {value!r}.")
    return int(value)


def _url_variable(name: str, schemes: dict[str, int]) -> tuple[ParseResult | None, str]:
    """A variable's URL and its host in ASCII. The URL is None unless it names a server and nothing more."""
    try:
        url = _env().url(name)
        host = (url.hostname or "").encode("idna").decode()
        bare = url.port != 0 and url.path in ("", "/") and not (url.params or url.query or url.fragment)
    except ValueError:
        return None, ""
    return url if bare and url.scheme in schemes and re.fullmatch(r"[a-z0-9._:-]+", host) else None, host
