"""Middleware that believes `X-Forwarded-` headers only from the site's own proxies.

Anyone else could claim a new address for each guess at a password, or pass plain HTTP off as HTTPS.
"""

from collections.abc import Callable
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest

View = Callable[[HttpRequest], HttpResponse]


def is_from_proxy(request: HttpRequest) -> bool:
    try:
        peer = ip_address(request.META["REMOTE_ADDR"])
    except ValueError:
        return False
    peer = getattr(peer, "ipv4_mapped", None) or peer
    return any(peer in network for network in settings.PROXIES)


def proxies_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        # A site with no https address reads neither header, and one with it redirects what lacks this one.
        claims = settings.SECURE_PROXY_SSL_HEADER and "HTTP_X_FORWARDED_PROTO" in request.META
        if claims and not is_from_proxy(request):
            # Ignoring the header would send a real proxy's visitors round a redirect for ever.
            return HttpResponseBadRequest(
                f"This request came through {request.META['REMOTE_ADDR']}, which is not in PALESTRA_PROXIES.",
                content_type="text/plain",
            )
        return get_response(request)

    return middleware
