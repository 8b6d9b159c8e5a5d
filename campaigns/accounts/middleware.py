"""Middleware that activates the user's language and time zone. It must come after authentication."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from campaigns.accounts.time_zones import browser_zone, known_zones

Handler = Callable[[HttpRequest], HttpResponse]


def preferences(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        language = getattr(request.user, "language", "")
        if language in dict(settings.LANGUAGES):
            translation.activate(language)
            request.LANGUAGE_CODE = language
        zone = getattr(request.user, "time_zone", "")
        with timezone.override(zone if zone in known_zones() else browser_zone(request) or None):
            return get_response(request)

    return respond
