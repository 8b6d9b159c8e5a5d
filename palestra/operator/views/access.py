"""What the operator's views share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.cache import never_cache

from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page
from palestra.reports.selectors import reports_for_operator

PAGE = 30
View = Callable[..., HttpResponseBase]


def operator_only(view: View) -> View:
    """Anyone else who is signed in finds nothing there."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if not acting_user(request).is_staff:
            raise Http404
        return view(request, **arguments)

    return never_cache(login_required(guarded))


def operator_page(request: HttpRequest, name: str, tab: str, context: dict[str, Any]) -> HttpResponse:
    shared = {"tab": tab, "open_reports": reports_for_operator().count()}
    return page(request, f"palestra/operator/{name}.html", shared | context)


def page_of(request: HttpRequest, rows: QuerySet) -> Page:
    return Paginator(rows, PAGE).get_page(request.GET.get("page"))
