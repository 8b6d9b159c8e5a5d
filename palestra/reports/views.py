"""The page that reports something, a referee's decision, and the pictures that a report shows."""

from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_ratelimit.core import is_ratelimited

from campaigns.access.seats import referee_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, posted, refusals_flashed, refusals_on
from palestra.reports import selectors, services
from palestra.reports.forms import ReportForm
from palestra.reports.models import Report
from palestra.reports.shown_reports import prose_of
from palestra.reports.subjects import visible_subject


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, kind: str, key: str) -> HttpResponse:
    subject = visible_subject(request.user, kind, key)
    if "hide" in request.POST:
        with refusals_flashed(request):
            services.hide_at_once(user=acting_user(request), kind=kind, key=key)
            messages.success(request, _("It is hidden."))
        return redirect(subject.address_once_hidden)
    has_choice = not subject.seat.referees and selectors.referees_can_decide(subject)
    form = ReportForm(posted(request), has_choice=has_choice)
    if form.is_valid():
        with refusals_on(form):
            _limit_visitor(request)
            sent = services.send_report(
                user=request.user,
                kind=kind,
                key=key,
                reason=form.cleaned_data["reason"],
                to_operator=form.cleaned_data.get("to_operator", True),
            )
            to_operator = _("Thank you. Your report has gone to whoever runs this site.")
            to_referees = _("Thank you. Your report has gone to the referees.")
            messages.success(request, to_operator if sent.for_operator else to_referees)
            return redirect(subject.address)
    context = {
        "subject": subject,
        "html": prose_of(subject),
        "form": form,
        "has_choice": has_choice,
        "is_own": subject.author == request.user,
        "may_hide": selectors.may_hide_at_once(subject),
        "has_operator": selectors.operators().exists(),
    }
    return page(request, "palestra/reports/report.html", context)


def _limit_visitor(request: HttpRequest) -> None:
    """The service counts each user's reports. Someone who is not signed in is known only by his address."""
    if not request.user.is_authenticated and is_ratelimited(
        request,
        group="reports",
        key=lambda group, request: get_adapter().get_client_ip(request),
        rate=f"{services.REPORTS_AN_HOUR}/h",
        increment=True,
    ):
        raise services.too_many_reports()


@login_required
@require_POST
def decide(request: HttpRequest, campaign_id: int, report_id: int) -> HttpResponse:
    user, seat = acting_user(request), referee_seat(request.user, campaign_id)
    found = get_object_or_404(Report, campaign=seat.campaign, pk=report_id)
    with refusals_flashed(request):
        if "pass" in request.POST:
            services.pass_to_operator(user=user, report=found)
            messages.success(request, _("The report has gone to whoever runs this site."))
        else:
            hide = wants_hiding(request)
            services.decide_report(user=user, report=found, hide=hide)
            messages.success(request, _("It is hidden.") if hide else _("The report is closed."))
    return redirect("desk")


def wants_hiding(request: HttpRequest) -> bool:
    if ("hide" in request.POST) == ("dismiss" in request.POST):
        raise ValidationError(_("Choose one of the options offered."))
    return "hide" in request.POST


@login_required
@require_safe
def reported_picture(request: HttpRequest, report_id: int, number: int) -> HttpResponse:
    found = selectors.readable_report(acting_user(request), report_id)
    try:
        with default_storage.open(found.files[number]) as file:
            data = file.read()
    except (IndexError, FileNotFoundError):
        raise Http404 from None
    return HttpResponse(data, content_type="image/webp", headers={"Cache-Control": "private, no-store"})
