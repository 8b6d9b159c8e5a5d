"""The roster and a warrior's sheet, which anyone who can see the campaign may read."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from campaigns.access.seats import Seat, referee_seat, visible_seat
from warriors.models import Warrior
from warriors.sheets import timeline
from warriors.sheets.selectors import rosters, search
from warriors.sheets.selectors.history import history_of, link_to_scenes, other_rolls, sent_back
from warriors.sheets.selectors.numbers import injuries_of
from warriors.sheets.selectors.rosters import visible_warrior

Status = Warrior.Status
ROSTER_PAGE = 36
HISTORY_PAGE = 30


@require_safe
def roster(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = visible_seat(request.user, campaign_id)
    words, show = search.search_text(request.GET), request.GET.get("show", "")
    found = search.search_warriors(request.user, seat.campaign, show, words)
    shown = Paginator(found, ROSTER_PAGE).get_page(request.GET.get("page"))
    filters = {key: heading for key, (heading, _statuses) in search.SECTIONS.items()}
    context = {
        "seat": seat,
        "open": not (seat.campaign.archived or seat.campaign.practice),
        "may_rest": seat.referees and rosters.roster(seat.campaign).exists(),
        "unclaimed": seat.referees and len(rosters.unclaimed(seat.campaign)),
        "page": shown,
        "lines": [{"heading": search.HEADINGS[warrior.status], "warrior": warrior} for warrior in shown],
        "words": words,
        "show": show,
        "filters": filters | ({"mine": gettext("Mine")} if seat.plays else {}),
    }
    return render(request, "warriors/sheets/roster.html", context)


@require_safe
def sheet(request: HttpRequest, warrior_id: int) -> HttpResponse:
    warrior, seat = rosters.visible_warrior(request.user, warrior_id)
    campaign = warrior.campaign
    running = not (campaign.archived or campaign.practice)
    free = running and warrior.status == Status.ACTIVE and not warrior.engaged
    mine = rosters.may_change(request.user, warrior, seat)
    history = Paginator(history_of(warrior), HISTORY_PAGE).get_page(request.GET.get("page"))
    injuries = injuries_of(warrior)
    link_to_scenes(request.user, [*history, *injuries])
    context = {
        "seat": seat,
        "warrior": warrior,
        "injuries": injuries,
        "mine": mine,
        # One of the arena's opponents keeps no record.
        "is_opponent": campaign.arena and warrior.house,
        "may_retire": mine and running and not warrior.engaged,
        "may_challenge": free and seat.plays and not mine and bool(warrior.owner_id or warrior.house),
        "may_hand_over": running and seat.referees and warrior.transferable and not warrior.engaged,
        "may_rest": free and seat.referees,
        "martial": campaign.rules.martial_arts,
        "may_train": mine and running and not warrior.engaged,
        "may_review": running and seat.referees and warrior.status == Status.SUBMITTED,
        "allowance": rosters.allowance(campaign, warrior.owner_id),
        "sent_back": sent_back(warrior),
        "other_rolls": other_rolls(warrior),
        "timeline": [timeline.narrate(change) for change in history],
        "history": history,
    }
    return render(request, "warriors/sheets/sheet.html", context)


def refereed_warrior(request: HttpRequest, warrior_id: int) -> tuple[Warrior, Seat]:
    """Load a warrior of a campaign that the user referees, with the user's seat."""
    warrior, _seat = visible_warrior(request.user, warrior_id)
    return warrior, referee_seat(request.user, warrior.campaign_id)
