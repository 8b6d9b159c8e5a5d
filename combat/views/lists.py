"""A campaign's fights."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from campaigns.access import managed_seat
from campaigns.pages import page
from combat.models import Fight
from combat.selectors.lists import fights_in

PAGE_SIZE = 25


def fights(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = managed_seat(request.user, campaign_id)
    everything = fights_in(seat.campaign, *Fight.OPEN, Fight.Status.CLOSED)
    shown = Paginator(everything, PAGE_SIZE).get_page(request.GET.get("page"))
    return page(request, "combat/fights.html", {"seat": seat, "fights": shown})
