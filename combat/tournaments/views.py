"""Pages for a campaign's tournaments, and the actions on one."""

from functools import partial
from http import HTTPStatus
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.access.seats import Seat, managed_seat, referee_seat, require_player, require_referee
from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, posted, refusals_flashed, refusals_on, whole_number
from combat.models.tournaments import Tournament
from combat.tournaments import services as tournaments_services
from combat.tournaments.forms import AwardForm, StartForm, TournamentForm, TournamentReasonForm
from combat.tournaments.selectors import Bracket, awardable, eligible, tournaments_of, visible_tournament
from warriors.models import Warrior
from warriors.prizes.selectors import prizes_in
from warriors.prizes.views import prize_page

PAGE_SIZE = 24


@require_safe
def tournaments(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = managed_seat(request.user, campaign_id)
    shown = Paginator(tournaments_of(seat.campaign), PAGE_SIZE).get_page(request.GET.get("page"))
    return page(request, "combat/tournaments/list.html", {"seat": seat, "tournaments": shown})


@login_required
def announce(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = referee_seat(request.user, campaign_id)
    form = TournamentForm(posted(request), seat.campaign)
    if form.is_valid():
        with refusals_on(form):
            fields = {name: form.cleaned_data[name] for name in ("name", "description", "format", "seeding")}
            user = acting_user(request)
            return redirect(
                tournaments_services.announce(user=user, campaign=seat.campaign, terms=form.terms, **fields)
            )
    return page(request, "combat/tournaments/new.html", {"seat": seat, "form": form})


@require_safe
def tournament(request: HttpRequest, tournament_id: int) -> HttpResponse:
    shown, seat = visible_tournament(request.user, tournament_id)
    if "seen" not in request.GET or "HX-Request" not in request.headers:
        return _page(request, shown, seat)
    if request.GET["seen"] == Bracket(shown).fingerprint:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return _page(request, shown, seat, fragment="#draw")


def _page(
    request: HttpRequest, shown: Tournament, seat: Seat, fragment: str = "", **refused: Any
) -> HttpResponse:
    shown.refresh_from_db()
    bracket, viewer = Bracket(shown), request.user
    is_open = shown.status in Tournament.OPEN and not seat.campaign.archived
    context: dict[str, Any] = {"seat": seat, "tournament": shown, "bracket": bracket, "is_open": is_open}
    if is_open and seat.plays:
        context["own_matches"] = [
            bracket_match
            for bracket_match in bracket.bracket_matches
            if bracket_match.is_open and viewer.pk in bracket_match.players
        ]
        context["concedable"] = [
            bracket_match for bracket_match in context["own_matches"] if not bracket_match.match.begun
        ]
        context["eligible"] = eligible(viewer, seat, bracket)
        context["leavers"] = [
            one for one in bracket.alive if seat.referees or one.warrior.owner_id == viewer.pk
        ]
    if is_open and seat.referees:
        context["cancel_form"] = TournamentReasonForm(auto_id="cancel-%s")
        if shown.status == Tournament.Status.SIGN_UP:
            context["start_form"] = StartForm(None, shown, bracket.alive)
        elif bracket_matches := awardable(viewer, seat, bracket):
            context["award_form"] = AwardForm(None, bracket_matches)
    return page(request, "combat/tournaments/tournament.html" + fragment, context | refused)


@require_POST
def sign_up_or_withdraw(request: HttpRequest, tournament_id: int, entering: bool) -> HttpResponse:
    shown, seat = visible_tournament(request.user, tournament_id)
    require_player(request.user, seat.campaign)
    warrior = get_object_or_404(
        Warrior, campaign=seat.campaign, pk=whole_number(request.POST, "warrior") or 0
    )
    with refusals_flashed(request):
        act = tournaments_services.sign_up if entering else tournaments_services.withdraw
        act(user=acting_user(request), tournament=shown, warrior=warrior)
    return redirect(shown)


@require_POST
def concede(request: HttpRequest, tournament_id: int) -> HttpResponse:
    shown, _seat = visible_tournament(request.user, tournament_id)
    with refusals_flashed(request):
        tournaments_services.concede(
            user=acting_user(request), tournament=shown, match=whole_number(request.POST, "match") or 0
        )
    return redirect(shown)


def _refereed(request: HttpRequest, tournament_id: int) -> tuple[Tournament, Seat]:
    shown, seat = visible_tournament(request.user, tournament_id)
    require_referee(request.user, seat.campaign)
    return shown, seat


@require_POST
def start(request: HttpRequest, tournament_id: int) -> HttpResponse:
    shown, seat = _refereed(request, tournament_id)
    if shown.status != Tournament.Status.SIGN_UP:
        return redirect(shown)
    form = StartForm(request.POST, shown, Bracket(shown).alive)
    if form.is_valid():
        with refusals_on(form):
            tournaments_services.start(user=acting_user(request), tournament=shown, order=form.order)
            return redirect(shown)
    return _page(request, shown, seat, start_form=form)


@require_POST
def award(request: HttpRequest, tournament_id: int) -> HttpResponse:
    shown, seat = _refereed(request, tournament_id)
    form = AwardForm(request.POST, awardable(request.user, seat, Bracket(shown)))
    if form.is_valid():
        with refusals_on(form):
            (match, winner), reason = form.cleaned_data["result"], form.cleaned_data["reason"]
            tournaments_services.award(
                user=acting_user(request), tournament=shown, match=match, winner=winner, reason=reason
            )
            return redirect(shown)
    return _page(request, shown, seat, award_form=form)


@require_POST
def cancel(request: HttpRequest, tournament_id: int) -> HttpResponse:
    shown, seat = _refereed(request, tournament_id)
    form = TournamentReasonForm(request.POST, auto_id="cancel-%s")
    if form.is_valid():
        with refusals_on(form):
            tournaments_services.cancel(
                user=acting_user(request), tournament=shown, reason=form.cleaned_data["reason"]
            )
            return redirect(shown)
    return _page(request, shown, seat, cancel_form=form)


@login_required
def prizes(request: HttpRequest, tournament_id: int) -> HttpResponse:
    shown, seat = _refereed(request, tournament_id)
    return prize_page(
        request,
        seat,
        partial(tournaments_services.promise_prize, tournament=shown),
        shown.get_absolute_url(),
        heading=_("A prize for the champion of %(name)s") % {"name": shown},
        prizes=prizes_in(seat.campaign, tournament_id=shown.pk),
    )
