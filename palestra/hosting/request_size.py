"""Middleware that refuses an oversized request before any view sees it, and before it can fill the disk."""

from collections.abc import Callable
from functools import cached_property
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.core.files.uploadhandler import FileUploadHandler, SkipFile
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import is_valid_path, reverse

from campaigns.prose.fields import MAX_PROSE
from palestra.transfer.archive import largest_file

View = Callable[[HttpRequest], HttpResponse]

# The most characters in a form. A refused form is drawn again, and escaping can make it six times as long.
MAX_TYPED = 200_000
MAX_TYPED_BY_PAGE = {"import_weapons": 4_000_000, "import_warriors": 4_000_000}


class UploadQuota(FileUploadHandler):
    """An upload handler that drops files past the limit.

    It reads on, so that the form's text can be shown back.
    """

    received = 0

    @cached_property
    def limit(self) -> int:
        request = self.request
        is_import = request and request.path == reverse("import_campaign") and request.user.is_authenticated
        return largest_file() if is_import else int(settings.UPLOAD_LIMIT)

    @property
    def exceeded(self) -> bool:
        return bool(self.received) and self.received > self.limit

    def receive_data_chunk(self, raw_data: bytes, start: int) -> bytes:
        self.received += len(raw_data)
        if self.exceeded:
            raise SkipFile
        return raw_data

    def file_complete(self, file_size: int) -> None:
        return None


def request_size_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "POST":
            quota = UploadQuota(request)
            request.upload_handlers = [quota, *request.upload_handlers]
            _parse(request)
            if quota.exceeded:
                context = {"limit": quota.limit}
                return render(request, "413.html", context, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            if _too_much_text(request):
                context = {"limit": MAX_PROSE, "kept": MAX_TYPED}
                return render(
                    request, "errors/too_long.html", context, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE
                )
        return get_response(request)

    return middleware


def _too_much_text(request: HttpRequest) -> bool:
    typed = sum(len(value) for _name, values in request.POST.lists() for value in values)
    if typed <= MAX_TYPED:
        return False
    page = is_valid_path(request.path_info)
    return not page or typed > MAX_TYPED_BY_PAGE.get(page.url_name or "", MAX_TYPED)


def _parse(request: HttpRequest) -> None:
    """Parse the body now, so that a bad one is a 400. Parsed first by an error page, it would be a 500."""
    try:
        request.POST  # noqa: B018
    except (BadRequest, SuspiciousOperation):
        request.POST = QueryDict()
        # A browser that is still sending would see a broken connection instead of the page.
        while request.read(FileUploadHandler.chunk_size):
            pass
        raise
