"""The referee's page for granting weeks of rest."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.access.seats import require_referee, visible_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, posted, refusals_on
from warriors.downtime.forms import RestForm
from warriors.downtime.services.rest import grant_rest
from warriors.models import Warrior
from warriors.sheets.selectors.numbers import injuries_of
from warriors.sheets.selectors.rosters import roster


@login_required
def rest(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user, seat = acting_user(request), visible_seat(request.user, campaign_id)
    require_referee(user, seat.campaign)
    form = RestForm(posted(request), campaign=seat.campaign)
    form.initial["warrior"] = request.GET.get("warrior")
    if form.is_valid():
        with refusals_on(form):
            rested = grant_rest(user=user, campaign=seat.campaign, **form.cleaned_data)
            messages.success(
                request, _("Rest granted to: %(names)s.") % {"names": ", ".join(map(str, rested))}
            )
            alone: Warrior | None = form.cleaned_data["warrior"]
            return redirect(alone) if alone else redirect("roster", campaign_id)
    injured = [warrior for warrior in roster(seat.campaign) if injuries_of(warrior)]
    return page(request, "warriors/downtime/rest.html", {"seat": seat, "form": form, "injured": injured})
