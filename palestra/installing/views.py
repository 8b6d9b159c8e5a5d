"""The manifest, the service worker and the offline page. None says anything about its reader."""

import json
from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from campaigns.notices.device_cookie import renew_device_cookie

NIGHT = "#22140f"
SECONDS_KEPT = 3600
OFFLINE_FILES = ("css/no-connection.css", "img/emblem.svg")


@require_safe
@cache_control(private=True, max_age=SECONDS_KEPT)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/app/{name}.png"), "sizes": f"{side}x{side}", "type": "image/png", "purpose": use}
        for name, side, use in (("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable"))
    ]
    described = {
        "id": "/",
        "name": "Palestra",
        "short_name": "Palestra",
        "description": _("Duels by post"),
        "lang": get_language(),
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "theme_color": NIGHT,
        "background_color": NIGHT,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@cache_control(private=True, max_age=SECONDS_KEPT)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser installs the worker again when these lines change, as they do with anything that it keeps."""
    site = {
        "version": sha256(_offline_page().encode()).hexdigest()[:12],
        "offline": reverse("offline"),
        "files": [static(name) for name in OFFLINE_FILES],
        "icon": static("img/app/192.png"),
        "badge": static("img/app/badge.png"),
    }
    script = (
        f"const SITE = {json.dumps(site)};\nimportScripts({json.dumps(static('js/service-worker.js'))});\n"
    )
    return renew_device_cookie(request, HttpResponse(script, content_type="text/javascript"))


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


def _offline_page() -> str:
    return render_to_string("palestra/installing/offline.html", {"languages": dict(settings.LANGUAGES)})
