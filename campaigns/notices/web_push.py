"""The Web Push client: address checks, the site's key, encryption and the request. It uses no database.

The libraries are imported where they are used: pywebpush is slow to load, and only the worker needs it.
"""

import asyncio
import re
import time
from dataclasses import dataclass
from email.utils import parseaddr
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from http import HTTPStatus
from typing import TYPE_CHECKING

import httpx
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.http import parse_http_date_safe, urlsafe_base64_decode, urlsafe_base64_encode

from campaigns.notices.models import Device

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey

# It admits no login, and nothing that two parsers might read differently.
URL_PATTERN = re.compile(r"([a-z]+)://([a-z0-9.-]+(?::[0-9]{1,5})?)/[A-Za-z0-9_.~:/?=&%+-]+")
P256_ORDER = 0xFFFFFFFF_00000000_FFFFFFFF_FFFFFFFF_BCE6FAAD_A7179E84_F3B9CAC2_FC632551
POINT_BYTES, AUTH_BYTES = 65, 16
HOUR = 3600
DEFAULT_WAIT_SECONDS, MAX_WAIT_SECONDS = 60, 24 * HOUR

_certificates = cache(httpx.create_ssl_context)


@dataclass(frozen=True)
class Message:
    payload: bytes
    # The push service replaces an undelivered message that has the same tag.
    tag: str
    seconds_to_live: int
    urgent: bool = False


@dataclass(frozen=True)
class PushResult:
    fault: Device.Fault | None = None
    # How many seconds the service asks us to wait.
    wait: float = 0
    # The subscription has ended for good.
    gone: bool = False


def service_of(endpoint: str) -> str | None:
    """Return the entry of `PUSH_HOSTS` that allows this address, if any does."""
    found = URL_PATTERN.fullmatch(endpoint)
    if not found or found[1] not in settings.PUSH_SCHEMES:
        return None
    host = found[2].removesuffix(":443")
    return next((allowed for allowed in settings.PUSH_HOSTS if fnmatchcase(host, allowed)), None)


def are_keys(p256dh: str, auth: str) -> bool:
    """Say whether a message can be encrypted for a browser's keys."""
    from cryptography.hazmat.primitives.asymmetric import ec

    if not all(re.fullmatch(r"[A-Za-z0-9_-]+={0,2}", key) for key in (p256dh, auth)):
        return False
    try:
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (POINT_BYTES, AUTH_BYTES)


def public_key() -> str:
    """Return the key with which a browser subscribes."""
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    point = _private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def _private_key() -> "EllipticCurvePrivateKey":
    """It comes from the site's secret key, so it exists from the first start and is in every backup.

    Changing how it is derived would end every subscription.
    """
    from cryptography.hazmat.primitives.asymmetric import ec

    number = int.from_bytes(salted_hmac("palestra.push", "vapid", algorithm="sha512").digest())
    return ec.derive_private_key(number % (P256_ORDER - 1) + 1, ec.SECP256R1())


@lru_cache(maxsize=64)
def _signed(audience: str, hour: int) -> dict[str, str]:
    """Return the header that proves who is sending. One signature serves for an hour."""
    from py_vapid import Vapid02

    contact = f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
    signer = Vapid02(_private_key(), conf={"no-strict": True})
    return dict(signer.sign({"aud": audience, "sub": contact, "exp": (hour + 12) * HOUR}))


def send(device: Device, message: Message) -> PushResult:
    """pywebpush only encrypts: its own request would follow redirects, and could be kept open for ever."""
    from pywebpush import WebPusher

    if not service_of(device.endpoint):
        return PushResult(Device.Fault.FORBIDDEN)
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    body = WebPusher({"endpoint": device.endpoint, "keys": keys}).encode(message.payload)["body"]
    try:
        address = httpx.URL(device.endpoint)
        headers = _signed(f"{address.scheme}://{address.netloc.decode()}", int(time.time()) // HOUR) | {
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(message.seconds_to_live),
            "Urgency": "high" if message.urgent else "normal",
            # The service can read this header, and must not learn from it who shares a fight.
            "Topic": salted_hmac(device.auth, message.tag, algorithm="sha256").hexdigest()[:32],
        }
        return _result_of(asyncio.run(_request(address, headers, body)))
    except (httpx.HTTPError, httpx.InvalidURL, OSError):
        return PushResult(Device.Fault.SILENT)


async def _request(address: httpx.URL, headers: dict[str, str], body: bytes) -> httpx.Response:
    """One timeout covers the whole exchange. The reply's body is never read."""
    client = httpx.AsyncClient(verify=_certificates(), trust_env=False, follow_redirects=False, timeout=None)
    async with (
        client,
        asyncio.timeout(settings.PUSH_TIMEOUT),
        client.stream("POST", address, content=body, headers=headers) as response,
    ):
        return response


def _result_of(response: httpx.Response) -> PushResult:
    if response.is_success:
        return PushResult()
    if response.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return PushResult(gone=True)
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        return PushResult(Device.Fault.BUSY, _seconds_asked(response) or DEFAULT_WAIT_SECONDS)
    if response.is_server_error:
        return PushResult(Device.Fault.BROKEN, _seconds_asked(response))
    return PushResult(Device.Fault.REFUSED)


def _seconds_asked(response: httpx.Response) -> float:
    """`Retry-After` is a number of seconds, or a date."""
    value = response.headers.get("Retry-After", "")
    is_number = re.fullmatch(r"[0-9]{1,12}", value)
    seconds = int(value) if is_number else (parse_http_date_safe(value) or 0) - time.time()
    return min(max(seconds, 0), MAX_WAIT_SECONDS)
