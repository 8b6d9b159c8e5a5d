"""A referee's page for giving or promising a prize, and the button that takes one back."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access.seats import Seat, referee_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, posted, refusals_flashed, refusals_on
from warriors.models import Prize
from warriors.prizes import services
from warriors.prizes.forms import KINDS, OccasionForm, PrizeDraft
from warriors.prizes.selectors import prizes_in
from warriors.sheets.views import refereed_warrior


def prize_page(
    request: HttpRequest, seat: Seat, give: Callable[..., Prize], back: str, **context: Any
) -> HttpResponse:
    """`give` is called with `user` and `what`. The context has a `heading`, and the `prizes` so far."""
    draft = PrizeDraft(posted(request), request.GET, seat.campaign)
    occasion = context.get("occasion")
    if draft.form.is_valid() and (not occasion or occasion.is_valid()):
        with refusals_on(draft.form):
            prize = give(user=acting_user(request), what=draft.what)
            said = _("Awarded: %(prize)s.") if prize.warrior else _("Promised: %(prize)s.")
            messages.success(request, said % {"prize": prize})
            return redirect(back)
    context |= {"seat": seat, "draft": draft, "form": draft.form, "kinds": KINDS, "back": back}
    return page(request, "warriors/prizes/prize.html", context)


@login_required
def award(request: HttpRequest, warrior_id: int) -> HttpResponse:
    warrior, seat = refereed_warrior(request, warrior_id)
    occasion = OccasionForm(posted(request), warrior)

    def give(**given: Any) -> Prize:
        data = occasion.cleaned_data
        return services.award(warrior=warrior, reason=data["reason"], fight_id=data.get("fight"), **given)

    return prize_page(
        request,
        seat,
        give,
        warrior.get_absolute_url(),
        heading=_("A prize for %(name)s") % {"name": warrior},
        prizes=prizes_in(seat.campaign, warrior=warrior),
        occasion=occasion,
    )


@login_required
@require_POST
def withdraw(request: HttpRequest, campaign_id: int, prize_id: int) -> HttpResponse:
    prize = get_object_or_404(prizes_in(referee_seat(request.user, campaign_id).campaign), pk=prize_id)
    with refusals_flashed(request):
        services.withdraw(user=acting_user(request), prize=prize)
        messages.success(request, _("Prize taken back: %(prize)s.") % {"prize": prize})
    return redirect(prize.warrior or prize.cause_address)
