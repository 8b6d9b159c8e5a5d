"""The page on which a referee edits the house rules."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.access.seats import referee_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.web.edits import Edit
from campaigns.web.pages import page, posted, refusals_on
from palestra.house_rules.forms import HouseRulesForm
from palestra.house_rules.labels import HOUSE_RULES
from palestra.house_rules.services import change_house_rules


@login_required
def house_rules(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = referee_seat(request.user, campaign_id)
    form = HouseRulesForm(posted(request), campaign=seat.campaign)
    edit = Edit(form)
    if edit.is_valid():
        with refusals_on(form):
            change_house_rules(
                user=acting_user(request),
                campaign=seat.campaign,
                rules=form.rules,
                automatic_rulings=form.cleaned_data["automatic_rulings"],
            )
            messages.success(request, _("The house rules are saved."))
            return redirect("house_rules", campaign_id)
    return page(
        request,
        "palestra/house_rules/house_rules.html",
        {"seat": seat, "form": form, "edit": edit, "words": HOUSE_RULES},
    )
