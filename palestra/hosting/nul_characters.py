"""Middleware that removes NUL characters from the path, query and cookies.

PostgreSQL fails on a NUL even in a search. Forms already refuse one.
"""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def strip_nul_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        # Replaced, not removed, so that such a path still gets a 404.
        request.path_info = request.path_info.replace("\0", "\N{REPLACEMENT CHARACTER}")
        if query := request.META.get("QUERY_STRING"):
            while "%00" in query:
                query = query.replace("%00", "")
            request.META["QUERY_STRING"] = query
        request.COOKIES = {name: value for name, value in request.COOKIES.items() if "\0" not in value}
        return get_response(request)

    return middleware
