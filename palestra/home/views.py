"""The front page, home, and a campaign at a glance."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns.access.seats import visible_seat
from campaigns.accounts.models import User
from campaigns.accounts.signed_in import acting_user
from campaigns.members.selectors import campaigns_of
from campaigns.scenes.selectors.lists import scenes_in, scenes_waiting_for, scenes_with_news
from campaigns.talk.selectors import latest_talk
from campaigns.web.pages import page
from combat.deadlines.selectors import urgency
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
from palestra.arena.selectors import latest_climb
from palestra.directory.selectors import listed_campaigns, suggested_to
from palestra.home.header import lengths_for
from palestra.home.next_steps import checklists, corrections_for, next_steps
from warriors.checks.selectors import checks_waiting_for
from warriors.downtime.selectors import study_requests_for
from warriors.models import Warrior
from warriors.sheets.selectors.rosters import free_warriors, warriors_of

CAMPAIGNS_SHOWN = 6
FIGHTS_SHOWN = 20
RECENT_SHOWN = 5
SCENES_SHOWN = 8
STANDINGS_SHOWN = 10
TALK_SHOWN = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not isinstance(user, User):
        return page(request, "palestra/home/front.html", {"campaigns": listed_campaigns()[:CAMPAIGNS_SHOWN]})
    # Most queues are empty, and building their queries would take most of this page's time.
    lengths = lengths_for(request)
    fights = {"turns": waiting_for_player, "rulings": waiting_for_referee, "resumed": waiting_after_pause}
    waiting = [one for name, queue in fights.items() if lengths[name] for one in with_list_data(queue(user))]
    campaigns, warriors = list(campaigns_of(user)), list(warriors_of(user))
    corrections = corrections_for(user) if lengths["sent_back"] else []
    being_corrected = {step.address for step in corrections}
    context = {
        "waiting": sorted(waiting, key=urgency),
        "summonses": summonses_for(user).prefetch_related("fight__combatants")
        if lengths["summonses"]
        else [],
        "checks": checks_waiting_for(user) if lengths["checks"] else [],
        "scenes_waiting": scenes_waiting_for(user) if lengths["scenes"] else [],
        "scenes": scenes_with_news(user)[:SCENES_SHOWN],
        "studies": study_requests_for(user) if lengths["studies"] else [],
        "at_desk": lengths["at_desk"],
        "fights": [fight for fight in open_fights_of(user) if fight not in waiting],
        "corrections": corrections,
        "steps": [one for one in next_steps(user, campaigns, warriors) if one.address not in being_corrected],
        "checklists": checklists(user) if any(one.shows_checklist for one in campaigns) else [],
        "warriors": warriors,
        "campaigns": campaigns,
        "public": [] if campaigns else suggested_to(user.pk)[:CAMPAIGNS_SHOWN],
    }
    is_idle = not (waiting or context["steps"] or context["fights"] or context["checklists"])
    if settings.ARENA and (is_idle or not campaigns):
        climb = latest_climb(user)
        context |= {"climb": climb, "offers_arena": not (climb and climb.warrior.engaged)}
    return page(request, "palestra/home/home.html", context)


@require_safe
def campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = visible_seat(request.user, campaign_id, arena_too=True)
    here = seat.campaign
    if here.practice:
        return redirect("practice")
    if here.arena:
        return redirect("arena")
    context = {
        "seat": seat,
        "checklists": checklists(acting_user(request), here)
        if seat.referees and here.shows_checklist
        else [],
        "can_fight": seat.plays and free_warriors(here).filter(owner_id=request.user.pk).exists(),
        # Called by the template, and only for a player who has nobody free to fight.
        "has_warrior": here.warriors.filter(owner_id=request.user.pk, status__in=Warrior.LIVING).exists,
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
