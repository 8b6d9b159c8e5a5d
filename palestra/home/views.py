"""The front page, home, and a campaign at a glance."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns.access.seats import visible_seat
from campaigns.accounts.models import User
from campaigns.members.selectors import campaigns_of, public_campaigns
from campaigns.scenes.selectors.lists import scenes_in, scenes_waiting_for, scenes_with_news
from campaigns.talk.selectors import latest_talk
from campaigns.web.pages import page
from combat.deadlines.selectors import overdue_players, urgency
from combat.encounters.selectors import summonses_for
from combat.fights.selectors.lists import (
    fights_in,
    open_fights_of,
    waiting_for_player,
    waiting_for_referee,
    with_list_data,
)
from combat.models import Fight
from combat.refereeing.selectors import waiting_after_pause
from combat.standings.selectors import placings, ranked_warriors, seasons
from combat.tournaments.selectors import open_tournaments
from palestra.home.selectors import count_of, paperwork
from warriors.checks.selectors import checks_waiting_for
from warriors.downtime.selectors import study_requests_for
from warriors.sheets.selectors.rosters import free_warriors, warriors_of

CAMPAIGNS_SHOWN = 12
FIGHTS_SHOWN = 20
RECENT_SHOWN = 5
SCENES_SHOWN = 8
STANDINGS_SHOWN = 10
TALK_SHOWN = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not isinstance(user, User):
        return page(request, "palestra/home/front.html", {"campaigns": public_campaigns()[:CAMPAIGNS_SHOWN]})
    waiting = [
        *with_list_data(waiting_for_player(user)),
        *with_list_data(waiting_for_referee(user)),
        *with_list_data(waiting_after_pause(user)),
    ]
    others = public_campaigns().exclude(members__user=user)
    context = {
        "waiting": sorted(waiting, key=urgency),
        "summonses": summonses_for(user).prefetch_related("fight__combatants"),
        "checks": checks_waiting_for(user),
        "scenes_waiting": scenes_waiting_for(user),
        "scenes": scenes_with_news(user)[:SCENES_SHOWN],
        "studies": study_requests_for(user),
        "at_desk": count_of(overdue_players(user), *paperwork(user).values()),
        "fights": [fight for fight in open_fights_of(user) if fight not in waiting],
        "warriors": warriors_of(user),
        "campaigns": campaigns_of(user),
        "public": Paginator(others, CAMPAIGNS_SHOWN).get_page(request.GET.get("page")),
    }
    return page(request, "palestra/home/home.html", context)


@require_safe
def campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = visible_seat(request.user, campaign_id)
    here = seat.campaign
    if here.practice:
        return redirect("practice")
    context = {
        "seat": seat,
        "can_fight": seat.plays and free_warriors(here).filter(owner_id=request.user.pk).exists(),
        "scenes": [
            row
            for row in scenes_in(request.user, here)
            if row.unread or not (row.scene.closed or row.scene.is_talk)
        ][:SCENES_SHOWN],
        "live": fights_in(here, *Fight.UNDER_WAY)[:FIGHTS_SHOWN],
        "challenges": fights_in(here, *Fight.UNBEGUN)[:FIGHTS_SHOWN],
        "recent": fights_in(here, Fight.Status.CLOSED)[:RECENT_SHOWN],
        "standings": placings(ranked_warriors(here)[:STANDINGS_SHOWN]),
        "last_season": seasons(here).first(),
        "tournaments": open_tournaments(here),
        "talk": latest_talk(here, TALK_SHOWN),
    }
    return page(request, "palestra/home/campaign.html", context)
