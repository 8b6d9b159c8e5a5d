"""The pages about deadlines and absences."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access.seats import referee_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.web.edits import Edit
from campaigns.web.pages import page, posted, refusals_on
from combat.challenges.forms.pace import PaceForm
from combat.deadlines.forms import AbsenceForm, DeadlinesForm
from combat.deadlines.selectors import current_absences, deadlines_of
from combat.deadlines.services import absences, settings
from combat.orders.selectors import taking_orders
from combat.selectors.fights import visible_fight


@login_required
def deadlines(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = referee_seat(request.user, campaign_id)
    form = DeadlinesForm(posted(request), instance=deadlines_of(seat.campaign))
    edit = Edit(form)
    if edit.is_valid():
        with refusals_on(form):
            wanted = form.cleaned_data
            settings.set_deadlines(user=acting_user(request), campaign=seat.campaign, wanted=wanted)
            messages.success(request, _("The deadlines are saved."))
            return redirect("deadlines", campaign_id)
    return page(request, "combat/deadlines/deadlines.html", {"seat": seat, "form": form, "edit": edit})


def fight_clock(request: HttpRequest, fight_id: int) -> HttpResponse:
    part = visible_fight(request.user, fight_id)
    fight = part.fight
    if fight.campaign.practice:
        raise Http404
    form = PaceForm(posted(request), initial={"turn_hours": fight.turn_hours})
    edit = Edit(form)
    if edit.is_valid():
        with refusals_on(form):
            hours = form.cleaned_data["turn_hours"]
            settings.set_turn_hours(user=acting_user(request), fight=fight, hours=hours)
            return redirect(fight)
    rules = deadlines_of(fight.campaign)
    context = {"seat": part.seat, "part": part, "fight": fight, "form": form, "edit": edit, "rules": rules}
    context["hours"] = rules.turn_hours if fight.turn_hours is None else fight.turn_hours
    return page(request, "combat/deadlines/fight.html", context)


@login_required
def absence(request: HttpRequest) -> HttpResponse:
    user, form = acting_user(request), AbsenceForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            absences.start_absence(user=user, days=form.cleaned_data["days"])
            return redirect("absence")
    context = {
        "form": form,
        "absence": current_absences().filter(user=user).first(),
        "left": absences.absences_left(user),
        "days": absences.LONGEST_ABSENCE,
        "times": absences.ABSENCES_A_YEAR,
        "fighters": taking_orders(user),
    }
    return page(request, "combat/deadlines/absence.html", context)


@require_POST
def come_back(request: HttpRequest) -> HttpResponse:
    absences.end_absence(user=acting_user(request))
    messages.success(request, _("Welcome back. Your clocks are running again."))
    return redirect("home")
