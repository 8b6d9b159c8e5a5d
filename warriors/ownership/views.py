"""Pages for claim links, transfers and a referee's retirements.

Opening a link changes nothing: only a POST claims.
"""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.access.seats import referee_seat, seat_of
from campaigns.accounts.signed_in import acting_user
from campaigns.web.edits import Edit
from campaigns.web.pages import page, posted, refusals_flashed, refusals_on
from warriors.ownership import services as ownership
from warriors.ownership.forms import HistoryNoteForm, TransferForm
from warriors.sheets.selectors.rosters import claim_by_token, unclaimed, visible_warrior


@login_required
@require_safe
def claims(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = referee_seat(request.user, campaign_id)
    waiting = [
        (warrior, request.build_absolute_uri(link.get_absolute_url()) if link else "")
        for warrior, link in unclaimed(seat.campaign)
    ]
    return render(request, "warriors/ownership/claims.html", {"seat": seat, "waiting": waiting})


@login_required
@require_POST
def claim_link(request: HttpRequest, warrior_id: int) -> HttpResponse:
    user = acting_user(request)
    warrior, _seat = visible_warrior(user, warrior_id)
    with refusals_flashed(request):
        if "revoke" in request.POST:
            ownership.revoke_claim(user=user, warrior=warrior)
            messages.success(request, _("The link to %(name)s no longer works.") % {"name": warrior})
        else:
            ownership.offer_claim(user=user, warrior=warrior)
    return redirect("claims", warrior.campaign_id)


def claim(request: HttpRequest, token: str) -> HttpResponse:
    link = claim_by_token(token)
    if not link:
        return render(request, "warriors/ownership/dead_claim.html", status=404)
    if request.method == "POST":
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        with refusals_flashed(request):
            ownership.claim_warrior(user=acting_user(request), claim=link)
            messages.success(request, _("%(name)s is yours.") % {"name": link.warrior})
            return redirect(link.warrior)
        return redirect(link)
    joins = not seat_of(request.user, link.warrior.campaign).plays
    return render(request, "warriors/ownership/claim.html", {"warrior": link.warrior, "joins": joins})


@login_required
def hand_over(request: HttpRequest, warrior_id: int) -> HttpResponse:
    user = acting_user(request)
    warrior, seat = visible_warrior(user, warrior_id)
    referee_seat(user, seat.campaign.pk)
    retiring = "retire" in request.POST
    transfer = TransferForm(None if retiring else posted(request), warrior=warrior)
    farewell = HistoryNoteForm(request.POST if retiring else None, prefix="farewell")
    edit = Edit(transfer)
    if edit.is_valid():
        with refusals_on(transfer):
            ownership.transfer_warrior(user=user, warrior=warrior, **transfer.cleaned_data)
            messages.success(request, _("%(name)s has changed hands.") % {"name": warrior})
            return redirect(warrior)
    if farewell.is_valid():
        with refusals_on(farewell):
            ownership.retire_as_referee(user=user, warrior=warrior, **farewell.cleaned_data)
            messages.success(request, _("%(name)s has left the arena.") % {"name": warrior})
            return redirect(warrior)
    context = {"seat": seat, "warrior": warrior, "transfer": transfer, "farewell": farewell, "edit": edit}
    return page(request, "warriors/ownership/hand_over.html", context)
