"""Serves a drawn face. It depends only on its address, so anyone may have it and keep it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from campaigns.faces.drawing import KINDS, face_svg

MONTH = 30 * 24 * 3600


@require_safe
@cache_control(public=True, max_age=MONTH)
def face(request: HttpRequest, kind: str, number: int) -> HttpResponse:
    if kind not in KINDS:
        raise Http404
    return HttpResponse(face_svg(kind, number), content_type="image/svg+xml")
