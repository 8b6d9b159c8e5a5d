"""Middleware that refuses an oversized request before any view sees it, and before it can fill the disk."""

from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.core.files.uploadhandler import FileUploadHandler, SkipFile
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

View = Callable[[HttpRequest], HttpResponse]


class UploadQuota(FileUploadHandler):
    """An upload handler that drops files past the limit.

    It reads on, so that the form's text can be shown back.
    """

    received = 0

    @property
    def exceeded(self) -> bool:
        return bool(self.received > settings.UPLOAD_LIMIT)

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
                context = {"limit": settings.UPLOAD_LIMIT}
                return render(request, "413.html", context, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        return get_response(request)

    return middleware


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
