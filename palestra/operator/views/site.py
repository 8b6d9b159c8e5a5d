"""The state of the site, the test mail, the log, and what users are shown of it."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, refusals_flashed
from palestra.hosting.backups.kept import kept_backups, obstacle_to_backups
from palestra.hosting.backups.schedule import current_schedule
from palestra.operator import selectors, status
from palestra.operator.services.mail import TEST_LETTER, send_test_mail
from palestra.operator.views.access import operator_only, operator_page, page_of
from palestra.reports.selectors import operators


@operator_only
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    context = {
        "worker": status.worker_status(),
        "outbox": status.outbox_status(),
        "disk": status.disk_status(),
        "letter": acting_user(request).letters.filter(template=TEST_LETTER).order_by("pk").last(),
        "without_referee": selectors.find_campaigns(show="no_referee").count(),
        "obstacle_to_backups": obstacle_to_backups(),
        "last_backup": next(iter(kept_backups()), None),
        "schedule": current_schedule(),
    }
    return operator_page(request, "overview", "site", context)


@operator_only
@require_POST
def try_mail(request: HttpRequest) -> HttpResponse:
    with refusals_flashed(request):
        send_test_mail(user=acting_user(request))
    return redirect(reverse("operator"))


@operator_only
@require_safe
def log(request: HttpRequest) -> HttpResponse:
    return operator_page(request, "log", "log", {"page": page_of(request, selectors.log_entries())})


@login_required
@require_safe
def about(request: HttpRequest) -> HttpResponse:
    entries = page_of(request, selectors.entries_concerning(acting_user(request)))
    return page(request, "palestra/operator/about.html", {"operators": operators(), "page": entries})
