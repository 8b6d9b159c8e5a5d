"""Views of the default rulebook, with every chapter, and of a campaign's, with those that it plays by."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from campaigns.access.seats import visible_seat
from campaigns.models import Campaign
from campaigns.rules.house_rules import HouseRules
from palestra.rulebook import armoury, chapters, core, martial, rulings, stunts

TEMPLATE = "palestra/rulebook/page.html"


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, TEMPLATE, _rulebook_context(None))


@require_safe
def rulebook(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = visible_seat(request.user, campaign_id, arena_too=True)
    return render(request, TEMPLATE, {"seat": seat, **_rulebook_context(seat.campaign)})


def _rulebook_context(campaign: Campaign | None) -> dict[str, Any]:
    house_rules = campaign.rules if campaign else HouseRules()
    with_martial = campaign is None or house_rules.martial_arts
    return {
        "rules": house_rules,
        "chapters": chapters.CORE | (chapters.MARTIAL if with_martial else {}),
        # A variable, so that a translated sentence can carry the mark wherever it belongs.
        "ours": format_html('<small class="ours">{}</small>', pgettext("mark on a rule", "ours")),
        **core.tables(house_rules, martial=with_martial),
        **rulings.tables(),
        **stunts.tables(campaign),
        **armoury.tables(campaign, house_rules.heaviest_armour),
        **(martial.tables(house_rules, martial.styles_of(campaign)) if with_martial else {}),
    }
