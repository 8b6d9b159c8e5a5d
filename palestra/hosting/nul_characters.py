"""PostgreSQL fails on a NUL even in a search. Forms refuse one, and this keeps it out of all the rest."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def keep_out(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        # Such an address names nothing, and must go on naming nothing.
        request.path_info = request.path_info.replace("\0", "\N{REPLACEMENT CHARACTER}")
        if query := request.META.get("QUERY_STRING"):
            while "%00" in query:
                query = query.replace("%00", "")
            request.META["QUERY_STRING"] = query
        request.COOKIES = {name: value for name, value in request.COOKIES.items() if "\0" not in value}
        return get_response(request)

    return middleware
