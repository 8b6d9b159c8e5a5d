"""Pages for the chronicle, the hall of the fallen and epitaphs."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns.access.seats import managed_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.web.edits import Edit
from campaigns.web.pages import page, posted, refusals_on
from combat.chronicle import selectors as chronicle_selectors
from combat.chronicle.forms import EpitaphForm
from warriors.sheets.selectors.rosters import visible_warrior
from warriors.sheets.services.epitaphs import require_may_write_epitaph, write_epitaph

CHRONICLE_PAGE_SIZE = 30
FALLEN_PAGE_SIZE = 24
PAGE_DIGITS = 5


@require_safe
def chronicle(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = managed_seat(request.user, campaign_id)
    asked = request.GET.get("page", "")
    number = max(1, int(asked)) if asked.isdecimal() and len(asked) <= PAGE_DIGITS else 1
    # One line more than fits says whether there is another page, with no need to count them all.
    lines = chronicle_selectors.chronicle(
        seat.campaign, (number - 1) * CHRONICLE_PAGE_SIZE, number * CHRONICLE_PAGE_SIZE + 1
    )
    context = {
        "seat": seat,
        "lines": lines[:CHRONICLE_PAGE_SIZE],
        "newer": number - 1,
        "older": number + 1 if len(lines) > CHRONICLE_PAGE_SIZE else None,
    }
    return page(request, "combat/chronicle/chronicle.html", context)


@require_safe
def fallen(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = managed_seat(request.user, campaign_id)
    shown = Paginator(chronicle_selectors.fallen(seat.campaign), FALLEN_PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    return page(request, "combat/chronicle/fallen.html", {"seat": seat, "fallen": shown})


@login_required
def epitaph(request: HttpRequest, warrior_id: int) -> HttpResponse:
    warrior, seat = visible_warrior(request.user, warrior_id)
    if seat.campaign.practice:
        raise Http404
    require_may_write_epitaph(request.user, warrior, seat)
    form = EpitaphForm(posted(request), initial={"text": warrior.epitaph})
    edit = Edit(form)
    if edit.is_valid():
        with refusals_on(form):
            write_epitaph(user=acting_user(request), warrior=warrior, text=form.cleaned_data["text"])
            return redirect("fallen", seat.campaign.pk)
    return page(
        request,
        "combat/chronicle/epitaph.html",
        {"seat": seat, "warrior": warrior, "form": form, "edit": edit},
    )
