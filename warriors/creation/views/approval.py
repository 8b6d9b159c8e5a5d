"""The view with which a referee approves a warrior or sends him back."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from campaigns.access.seats import require_referee
from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, refusals_on, whole_number
from warriors.creation.forms import WarriorReviewForm
from warriors.creation.services.approval import approve, send_back
from warriors.sheets.selectors.rosters import visible_warrior


@login_required
def review(request: HttpRequest, warrior_id: int) -> HttpResponse:
    user = acting_user(request)
    warrior, seat = visible_warrior(user, warrior_id)
    require_referee(user, seat.campaign)
    if request.method != "POST":
        return redirect(warrior)
    back = request.POST.get("next", "")
    if not (back.startswith("/") and back.isprintable() and url_has_allowed_host_and_scheme(back, None)):
        back = warrior.get_absolute_url()
    form = WarriorReviewForm(request.POST, warrior=warrior)
    if form.is_valid():
        with refusals_on(form):
            if "send_back" in request.POST:
                send_back(user=user, warrior=warrior, note=form.cleaned_data["note"])
                messages.success(request, _("%(name)s has gone back to the player.") % {"name": warrior})
            else:
                seen = whole_number(request.POST, "seen")
                approve(user=user, warrior=warrior, note=form.cleaned_data["note"], seen=seen)
                messages.success(request, _("%(name)s may enter the arena.") % {"name": warrior})
            return redirect(back)
        warrior.refresh_from_db()
    return page(
        request,
        "warriors/creation/review.html",
        {"seat": seat, "warrior": warrior, "refused_verdict": form, "next": back},
    )
