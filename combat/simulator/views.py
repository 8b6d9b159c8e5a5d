"""The match-up simulator. A simulation is seen only by whoever asked for it."""

from http import HTTPStatus

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from campaigns.access.seats import managed_seat, require_player, visible_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, posted, refusals_on, whole_number
from combat.simulator.forms import SimulatedFighterForm, SimulationForm
from combat.simulator.selectors import report_of
from combat.simulator.services import queue_simulation

EARLIER_SHOWN = 10


@login_required
def simulator(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat, user = managed_seat(request.user, campaign_id), acting_user(request)
    require_player(user, seat.campaign)
    wanted = whole_number(request.GET, "warrior")
    corners = [
        SimulatedFighterForm(posted(request), seat.campaign, prefix, n, wanted, user)
        for n, prefix in enumerate(("first", "second"))
    ]
    form = SimulationForm(posted(request))
    if form.is_valid() and all(corner.is_valid() for corner in corners):
        with refusals_on(form):
            entries, fights = [corner.entry for corner in corners], form.cleaned_data["fights"]
            return redirect(
                queue_simulation(
                    user=user,
                    campaign=seat.campaign,
                    entries=entries,
                    terms=form.terms,
                    fights=fights,
                    plays=[corner.plays for corner in corners],
                )
            )
    earlier = user.simulations.filter(campaign=seat.campaign).order_by("-pk")[:EARLIER_SHOWN]
    return page(
        request,
        "combat/simulator/simulator.html",
        {"seat": seat, "corners": corners, "form": form, "earlier": earlier},
    )


@login_required
@require_safe
def simulation(request: HttpRequest, simulation_id: int) -> HttpResponse:
    asked = get_object_or_404(acting_user(request).simulations, pk=simulation_id)
    seat = visible_seat(request.user, asked.campaign)
    polled = "seen" in request.GET and "HX-Request" in request.headers
    if polled and request.GET["seen"] == str(asked.fought):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    context = {"seat": seat, "simulation": asked, "found": report_of(asked)}
    return page(request, "combat/simulator/simulation.html" + ("#tally" if polled else ""), context)
