"""The operator's queue of reports."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import refusals_flashed
from palestra.operator.services.reports import decide_as_operator
from palestra.operator.views.access import operator_only, operator_page
from palestra.reports.models import Report
from palestra.reports.selectors import reports_for_operator
from palestra.reports.shown_reports import show_reports
from palestra.reports.views import wants_hiding


@operator_only
@require_safe
def reports(request: HttpRequest) -> HttpResponse:
    shown = show_reports(acting_user(request), reports_for_operator(), as_operator=True)
    return operator_page(request, "reports", "reports", {"reports": shown})


@operator_only
@require_POST
def decide(request: HttpRequest, report_id: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=report_id)
    with refusals_flashed(request):
        hide = wants_hiding(request)
        decide_as_operator(user=acting_user(request), report=report, hide=hide)
        messages.success(request, _("It is hidden.") if hide else _("The report is closed."))
    return redirect("operator_reports")
