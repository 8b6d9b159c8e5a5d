"""What a referee does to warriors between fights."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from campaigns.access.seats import require_referee, visible_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, posted, refusals_on
from warriors import selectors, services
from warriors.forms.making import RestForm, VerdictForm
from warriors.models import Warrior


@login_required
def review(request: HttpRequest, warrior_id: int) -> HttpResponse:
    user = acting_user(request)
    warrior, seat = selectors.visible_warrior(user, warrior_id)
    require_referee(user, seat.campaign)
    if request.method != "POST":
        return redirect(warrior)
    back = request.POST.get("next", "")
    if not (back.startswith("/") and back.isprintable() and url_has_allowed_host_and_scheme(back, None)):
        back = warrior.get_absolute_url()
    form = VerdictForm(request.POST, warrior=warrior)
    if form.is_valid():
        with refusals_on(form):
            if "send_back" in request.POST:
                services.send_back(user=user, warrior=warrior, note=form.cleaned_data["note"])
                messages.success(request, _("%(name)s has gone back to the player.") % {"name": warrior})
            else:
                services.approve(user=user, warrior=warrior, note=form.cleaned_data["note"])
                messages.success(request, _("%(name)s may enter the arena.") % {"name": warrior})
            return redirect(back)
    return page(
        request,
        "warriors/review.html",
        {"seat": seat, "warrior": warrior, "refused_verdict": form, "next": back},
    )


@login_required
def rest(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user, seat = acting_user(request), visible_seat(request.user, campaign_id)
    require_referee(user, seat.campaign)
    form = RestForm(posted(request), campaign=seat.campaign)
    form.initial["warrior"] = request.GET.get("warrior")
    if form.is_valid():
        with refusals_on(form):
            rested = services.grant_rest(user=user, campaign=seat.campaign, **form.cleaned_data)
            messages.success(
                request, _("Rest granted to: %(names)s.") % {"names": ", ".join(map(str, rested))}
            )
            alone: Warrior | None = form.cleaned_data["warrior"]
            return redirect(alone) if alone else redirect("roster", campaign_id)
    injured = [warrior for warrior in selectors.roster(seat.campaign) if selectors.injuries_of(warrior)]
    return page(request, "warriors/rest.html", {"seat": seat, "form": form, "injured": injured})
