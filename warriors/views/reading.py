"""The pages that anyone who can see a campaign may read."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import visible_seat
from warriors import selectors, timeline
from warriors.models import Warrior

Status = Warrior.Status


@require_safe
def roster(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = visible_seat(request.user, campaign_id)
    others = selectors.everyone(seat.campaign).exclude(status=Status.ACTIVE)
    context = {
        "seat": seat,
        "open": not (seat.campaign.archived or seat.campaign.practice),
        "active": selectors.roster(seat.campaign),
        "unapproved": [warrior for warrior in others if warrior.unapproved],
        "fallen": [warrior for warrior in others if warrior.status == Status.DEAD],
        "retired": [warrior for warrior in others if warrior.status == Status.RETIRED],
        "discarded": [warrior for warrior in others if warrior.status == Status.DISCARDED],
    }
    return render(request, "warriors/roster.html", context)


@require_safe
def sheet(request: HttpRequest, warrior_id: int) -> HttpResponse:
    warrior, seat = selectors.visible_warrior(request.user, warrior_id)
    campaign = warrior.campaign
    running = not (campaign.archived or campaign.practice)
    free = running and warrior.status == Status.ACTIVE and not warrior.engaged
    mine = selectors.may_change(request.user, warrior, seat)
    context = {
        "seat": seat,
        "warrior": warrior,
        "mine": mine,
        "may_retire": mine and running and not warrior.engaged,
        "may_challenge": free and seat.plays and not mine,
        "may_rest": free and seat.referees,
        "martial": campaign.rules.martial_arts,
        "may_train": mine and running and not warrior.engaged,
        "may_review": running and seat.referees and warrior.status == Status.SUBMITTED,
        "allowance": selectors.allowance(campaign, warrior.owner_id),
        "sent_back": selectors.sent_back(warrior),
        "other_rolls": selectors.other_rolls(warrior),
        "timeline": [timeline.narrate(change) for change in selectors.history_of(warrior)],
    }
    return render(request, "warriors/sheet.html", context)


@require_safe
def armoury(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = visible_seat(request.user, campaign_id)
    context = {
        "seat": seat,
        "weapons": selectors.weapons(seat.campaign),
        "armours": selectors.armours(seat.campaign),
        "allowed": selectors.allowed_armour_classes(seat.campaign),
    }
    return render(request, "warriors/armoury.html", context)
