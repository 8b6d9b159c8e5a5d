"""Views that export a sheet as text for a forum, and a campaign as a zip."""

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from campaigns.access.seats import visible_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.jobs.views import file_response, progress_response
from campaigns.web.pages import refusals_flashed
from combat.exports.downloads import forum_response
from palestra.exports.services import ask_for_zip
from warriors.sheets.selectors.rosters import visible_warrior
from warriors.templatetags import sheet


@require_safe
def sheet_for_forum(request: HttpRequest, warrior_id: int) -> HttpResponse:
    warrior, seat = visible_warrior(request.user, warrior_id)
    context = {
        "warrior": warrior,
        "origin": settings.ORIGIN,
        "martial": sheet.martial_arts(warrior) if seat.campaign.rules.martial_arts else None,
        **sheet.characteristics(warrior),
        **sheet.numbers(warrior),
    }
    html = render_to_string("palestra/exports/sheet_text.html", context)
    about = {"seat": seat, "subject": warrior, "name": str(warrior)}
    return forum_response(request, html, f"warrior-{warrior_id}", about)


@require_safe
@login_required
def campaign_zip(request: HttpRequest, campaign_id: int) -> HttpResponseBase:
    """Ask the worker for the zip, and show its progress. Once it is ready, the same address gives it."""
    seat = visible_seat(request.user, campaign_id)
    with refusals_flashed(request):
        job = ask_for_zip(user=acting_user(request), seat=seat)
        return file_response(request, job) if job.has_file else progress_response(request, job, seat)
    return redirect(seat.campaign)
