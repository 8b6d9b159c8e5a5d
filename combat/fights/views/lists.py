"""The page that lists and searches a campaign's fights."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_safe

from campaigns.access.seats import managed_seat
from campaigns.web.pages import page
from combat.fights.selectors.search import search_fights
from combat.models import Fight
from warriors.sheets.selectors.search import search_text

PAGE_SIZE = 25
FILTERS = {
    "live": (_("On the sand"), Fight.UNDER_WAY),
    "challenges": (_("Challenges"), Fight.UNBEGUN),
    "closed": (pgettext_lazy("fights", "Closed"), (Fight.Status.CLOSED,)),
    "annulled": (pgettext_lazy("fights", "Annulled"), (Fight.Status.ANNULLED,)),
}


@require_safe
def fights(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = managed_seat(request.user, campaign_id)
    words, show = search_text(request.GET), request.GET.get("show", "")
    found = search_fights(seat.campaign, FILTERS[show][1] if show in FILTERS else (), words)
    context = {
        "seat": seat,
        "fights": Paginator(found, PAGE_SIZE).get_page(request.GET.get("page")),
        "words": words,
        "show": show,
        "filters": {key: label for key, (label, _statuses) in FILTERS.items()},
    }
    return page(request, "combat/fights/fights.html", context)
