"""Pages for downloading and importing a campaign, and for its claim links. Opening a link changes nothing."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.access.seats import referee_seat, seat_of
from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, posted, refusals_flashed, refusals_on
from palestra.transfer import claiming
from palestra.transfer.archive import largest_file
from palestra.transfer.forms import ImportForm
from palestra.transfer.selectors import awaited_in, placeholder_by_token
from palestra.transfer.services import ask_for_export, ask_for_import, obstacle_to_import


@login_required
def move_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = referee_seat(request.user, campaign_id)
    if request.method == "POST":
        with refusals_flashed(request):
            return redirect(ask_for_export(user=acting_user(request), seat=seat))
        return redirect(request.path)
    return render(request, "palestra/transfer/move.html", {"seat": seat})


@login_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            return redirect(ask_for_import(user=acting_user(request), upload=form.cleaned_data["file"]))
    # Said before he sends a large file for nothing.
    obstacle = "" if form.is_bound else obstacle_to_import(acting_user(request))
    context = {"form": form, "largest": largest_file(), "obstacle": obstacle}
    return page(request, "palestra/transfer/import.html", context)


@login_required
@require_safe
def awaited_players(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = referee_seat(request.user, campaign_id)
    awaited = [
        (one, request.build_absolute_uri(one.placeholder.get_absolute_url()))
        for one in awaited_in(seat.campaign)
    ]
    return render(request, "palestra/transfer/awaited.html", {"seat": seat, "awaited": awaited})


@login_required
@require_POST
def renew_place_link(request: HttpRequest, campaign_id: int, placeholder_id: int) -> HttpResponse:
    seat = referee_seat(request.user, campaign_id)
    placeholder = get_object_or_404(seat.campaign.placeholders, pk=placeholder_id)
    claiming.renew_link(user=acting_user(request), placeholder=placeholder)
    messages.success(
        request, _("%(name)s has a new link, and the old one no longer works.") % {"name": placeholder}
    )
    return redirect("awaited_players", campaign_id)


def claim_place(request: HttpRequest, token: str) -> HttpResponse:
    placeholder = placeholder_by_token(token)
    if not placeholder:
        return render(request, "palestra/transfer/dead_link.html", status=404)
    campaign = placeholder.campaign
    if request.method != "POST":
        context = {"campaign": campaign, "awaited": awaited_in(campaign, placeholder)[0]}
        return render(request, "palestra/transfer/claim.html", context)
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    with refusals_flashed(request):
        claiming.claim_place(user=acting_user(request), placeholder=placeholder)
        messages.success(
            request, _("Welcome back. All that %(name)s had here is yours.") % {"name": placeholder}
        )
        return redirect(campaign if campaign.public or seat_of(request.user, campaign).role else "/")
    return redirect(placeholder)
