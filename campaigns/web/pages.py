"""Helpers for views: binding forms, showing a service's ValidationError, rendering and redirecting."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme

REFUSED = 422
MAX_PATH_LENGTH = 1000


def posted(request: HttpRequest) -> QueryDict | None:
    """Return the data to bind a form to: None unless this is a POST, even an empty one."""
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Add a service's ValidationError to the form, beside its field if it names one that the form has."""
    try:
        yield
    except ValidationError as refusal:
        for field, errors in refusal.update_error_dict({}).items():
            form.add_error(field if field in form.fields else None, ValidationError(errors))


@contextmanager
def refusals_flashed(request: HttpRequest) -> Iterator[None]:
    """Show a service's ValidationError as a message on the next page.

    This suits a lone button, which has no typed text to keep.
    """
    try:
        yield
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))


def page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """Render a template, with status 422 after a POST: one that succeeded would have redirected."""
    return render(request, template, context, status=REFUSED if request.method == "POST" else 200)


def back(request: HttpRequest, otherwise: str) -> HttpResponse:
    """Redirect to the form's `next`, if that is a path on this site."""
    path = request.POST.get("next", "")
    is_local = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return HttpResponseRedirect(path if is_local and len(path) <= MAX_PATH_LENGTH else otherwise)


def whole_number(values: Mapping[str, Any], name: str) -> int | None:
    text = values.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None
