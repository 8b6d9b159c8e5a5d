"""Pages for the season's table, past seasons and closing a season."""

from functools import partial

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns.access.seats import managed_seat, referee_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, posted, refusals_on
from combat.standings.forms import SeasonForm
from combat.standings.selectors import leader, placings, ranked_warriors, season_number, seasons
from combat.standings.services import close_season, promise_season_prize
from warriors.prizes.selectors import prizes_in
from warriors.prizes.views import prize_page

PAGE_SIZE = 50


@require_safe
def standings(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = managed_seat(request.user, campaign_id)
    shown = Paginator(ranked_warriors(seat.campaign), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "seat": seat,
        "number": season_number(seat.campaign),
        "page": shown,
        "table": placings(shown, shown.start_index()),
        "seasons": seasons(seat.campaign),
    }
    return page(request, "combat/standings/table.html", context)


@require_safe
def season(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    seat = managed_seat(request.user, campaign_id)
    past = get_object_or_404(seasons(seat.campaign), number=number)
    shown = Paginator(past.placings.all(), PAGE_SIZE).get_page(request.GET.get("page"))
    return page(request, "combat/standings/season.html", {"seat": seat, "season": past, "table": shown})


@login_required
def close(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = referee_seat(request.user, campaign_id)
    number = season_number(seat.campaign)
    form = SeasonForm(posted(request), initial={"number": number})
    if form.is_valid():
        with refusals_on(form):
            return redirect(
                close_season(user=acting_user(request), campaign=seat.campaign, **form.cleaned_data)
            )
    context = {"seat": seat, "form": form, "number": number, "leader": leader(seat.campaign)}
    return page(request, "combat/standings/close.html", context)


@login_required
def prizes(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = referee_seat(request.user, campaign_id)
    number = season_number(seat.campaign)
    return prize_page(
        request,
        seat,
        partial(promise_season_prize, campaign=seat.campaign),
        reverse("standings", args=[campaign_id]),
        heading=_("A prize for the champion of season %(number)d") % {"number": number},
        prizes=prizes_in(seat.campaign, season_number=number),
    )
