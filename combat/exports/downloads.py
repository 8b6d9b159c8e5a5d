"""File downloads. They differ by viewer, so they must not be cached."""

import json
from typing import Any

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from campaigns.prose.markup import MARKUPS, to_markup

UNCACHED = {"Cache-Control": "private, no-store"}


def to_json(data: Any) -> str:
    return json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1) + "\n"


def download(content: str, name: str, content_type: str = "application/json") -> HttpResponse:
    disposition = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=content_type, headers=UNCACHED | disposition)


def forum_response(request: HttpRequest, html: str, stem: str, context: dict[str, Any]) -> HttpResponse:
    """Convert `html` to the requested forum markup, and return it as a page to copy from or as a file."""
    chosen = asked if (asked := request.GET.get("as", "")) in MARKUPS else "bbcode"
    text = to_markup(html, MARKUPS[chosen], settings.ORIGIN)
    if "download" in request.GET:
        return download(text, f"{stem}.{MARKUPS[chosen].extension}", "text/plain; charset=utf-8")
    shown = {"text": text, "markups": MARKUPS, "chosen": chosen}
    return render(request, "combat/exports/forum.html", context | shown)
