"""Middleware that keeps what the site does for browsers away from the API's calls."""

from collections.abc import Callable
from http import HTTPStatus

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import add_never_cache_headers

from palestra.api.v1.errors import error_response

View = Callable[[HttpRequest], HttpResponse]

PREFIX = "/api/v1/"
PAGES = (PREFIX, f"{PREFIX}docs")
JSON = "application/json"
# The longest post fits with every character escaped.
MAX_BODY = 500_000
CHUNK = 64 * 1024


def api_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(PREFIX) or request.path_info in PAGES:
            return get_response(request)
        # With no cookie there is no session, so only a token can say who is acting.
        request.COOKIES = {}
        # Whatever the client calls it, the body is JSON, and the middleware for forms finds no form.
        request.content_type = JSON
        if _is_too_large(request):
            with translation.override(translation.get_language_from_request(request)):
                return error_response(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        response = get_response(request)
        if response.status_code >= HTTPStatus.BAD_REQUEST and not response["Content-Type"].startswith(JSON):
            # An unknown address, a wrong method or host, or a crash: Django answered, with a page.
            response.content = error_response(response.status_code).content
            response["Content-Type"], response["Content-Length"] = JSON, len(response.content)
        add_never_cache_headers(response)
        return response

    return middleware


def _is_too_large(request: HttpRequest) -> bool:
    try:
        return len(request.body) > MAX_BODY
    except RequestDataTooBig:
        # A client that is still sending would see a broken connection instead of the reply.
        while request.read(CHUNK):
            pass
        return True
