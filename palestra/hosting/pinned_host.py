"""Middleware that gives views the site's own host, in place of the one that the visitor sent.

Django checks a Host header's name but not its port or its spelling. allauth counts failed sign-ins by that
header, and builds the links in its mail from it.
"""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin


class PinnedHostMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: object) -> None:
        """By now a foreign host has been refused, and a form's origin compared with the real one."""
        if settings.SITE:
            request.META["HTTP_HOST"] = urlsplit(settings.SITE.origin).netloc
        elif request.path.startswith("/accounts/"):
            # With no public address, the other pages may be reached through a tunnel on any port.
            request.META["HTTP_HOST"] = f"{settings.HOST.name}:{settings.PORT}"
