"""Asks the server how a request reaches it: directly, and then by its public address."""

import ssl
from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

import httpx
from django.conf import settings

from palestra.hosting import health
from palestra.hosting.doctor.findings import Finding, fault, note, ok, reason

SECONDS_TO_WAIT = 10
# Sent as the visitor's address, which a proxy must replace or add to. It is reserved for examples.
CLAIMED = "192.0.2.1"
RECIPE = "docs/operators/hosting.md has a whole file for nginx."


class NotThisSite(Exception):
    pass


def _seen_at(origin: str) -> dict[str, Any]:
    reply = httpx.get(
        f"{origin}/healthz",
        headers={health.PROBE_HEADER: health.probe_token(), "X-Forwarded-For": CLAIMED},
        timeout=SECONDS_TO_WAIT,
        verify=ssl.create_default_context(),
        trust_env=False,
    )
    try:
        return dict(reply.json()["request"])
    except (ValueError, KeyError, TypeError):
        raise NotThisSite(reply.status_code) from None


def check_server() -> Iterator[Finding]:
    origin = f"http://{settings.HOST.name}:{settings.PORT}"
    try:
        _seen_at(origin)
    except httpx.HTTPError:
        yield fault(
            f"Nothing answers at {origin}.",
            "Start `palestra serve`. If it is running, use its PALESTRA_HOST and PALESTRA_PORT.",
        )
    except NotThisSite:
        yield fault(
            f"What answers at {origin} is not this site.",
            "Give this command the server's PALESTRA_DATA and PALESTRA_PORT.",
        )
    else:
        yield ok(f"It answers at {origin}.")


def check_address() -> Iterator[Finding]:
    site = settings.SITE
    if not site:
        yield _without_public_address()
        return
    try:
        faults = list(_proxy_faults(_seen_at(site.origin)))
    except httpx.HTTPError as error:
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            advice = "Renew the proxy's certificate, or get one for that name."
        else:
            advice = "Check PALESTRA_URL, the name's DNS record, the firewall, and that the proxy is running."
        yield fault(f"{site.origin} cannot be reached from here ({reason(error)}).", advice)
    except NotThisSite as error:
        gateway = error.args[0] in (HTTPStatus.BAD_GATEWAY, HTTPStatus.GATEWAY_TIMEOUT)
        what = "The proxy cannot reach the server" if gateway else "Something other than this site answers"
        yield fault(
            f"{what} at {site.origin} (status {error}).",
            f"Have the proxy pass every path to port {settings.PORT} of this machine. {RECIPE}",
        )
    else:
        yield from faults or [ok(f"{site.origin} reaches this site.")]
    if not site.secure:
        yield note(
            "It is plain HTTP, so passwords can be read on their way.",
            "Beyond a network that you trust, put a proxy with TLS in front and use an https PALESTRA_URL.",
        )


def _without_public_address() -> Finding:
    if settings.HOST.address.is_loopback:
        return note("Only this machine can open the site.", "To let others in, set PALESTRA_URL.")
    return note(
        f"It listens on {settings.HOST.address}, but answers only to {', '.join(settings.ALLOWED_HOSTS)}.",
        "Set PALESTRA_URL to the address that players will type.",
    )


def _proxy_faults(seen: dict[str, Any]) -> Iterator[Finding]:
    site = settings.SITE
    assert site
    # The port may be left out, since the site's origin is trusted by name.
    if seen["host"] not in (site.host, site.origin.partition("://")[2]):
        yield fault(f"The proxy calls the site {seen['host']}.", f"Have it pass on the Host header. {RECIPE}")
    if not site.secure:
        return
    if not seen["from_proxy"]:
        yield fault(
            f"The proxy is at {seen['peer']}, which the server does not trust, so it refuses every page.",
            f"Add {seen['peer']} to PALESTRA_PROXIES, and restart the server.",
        )
    if seen["scheme"] != "https":
        yield fault(
            "The proxy does not say that the visitor used HTTPS, so every page redirects for ever.",
            f"Have it set X-Forwarded-Proto to https. {RECIPE}",
        )
    if seen["visitor"] in ("", CLAIMED):
        yield fault(
            "The proxy does not give the visitor's address, so the limits on signing in cannot count by it.",
            f"Have it set X-Forwarded-For. {RECIPE}",
        )
