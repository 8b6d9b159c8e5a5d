"""The referee's page for calling reinforcements, and a player's for answering the call."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, posted, refusals_flashed, refusals_on
from combat import narration
from combat.encounters.forms import ReinforcementsForm, SummonsForm
from combat.encounters.selectors import obstacle_to_reinforcements, places_left, side_names
from combat.encounters.services import summonses
from combat.encounters.services.calling import call_reinforcements
from combat.fights.views.playing import redirect_to_fight, refused_page
from combat.selectors.fights import Part, visible_fight
from combat.services.checks import require_referee
from warriors.models import Warrior
from warriors.sheets.selectors.rosters import all_warriors


def _warrior(part: Part, warrior_id: int) -> Warrior:
    return get_object_or_404(all_warriors(part.seat.campaign), pk=warrior_id)


@login_required
def reinforce(request: HttpRequest, fight_id: int) -> HttpResponse:
    part, user = visible_fight(request.user, fight_id), acting_user(request)
    require_referee(part)
    if obstacle := obstacle_to_reinforcements(part):
        return refused_page(request, fight_id, obstacle)
    form = ReinforcementsForm(posted(request), part)
    if form.is_valid():
        with refusals_on(form):
            post = call_reinforcements(
                user=user,
                fight=part.fight,
                picks=form.picks,
                exempt=form.chosen("exempt"),
                manners=form.chosen("manner"),
                by_hand=form.cleaned_data["by_hand"],
                text=form.cleaned_data["text"],
            )
            if asked := part.fight.summonses.filter(warrior__in=[one for one, _side in form.picks]):
                names = ", ".join(str(one.warrior) for one in asked)
                messages.info(request, _("Called, and waiting for an answer: %(names)s.") % {"names": names})
            return redirect_to_fight(request, part, post.number if post else None)
    sides = side_names(part)
    waiting = [(one, sides[one.side]) for one in part.fight.summonses.select_related("warrior", "player")]
    context = {"part": part, "seat": part.seat, "form": form, "waiting": waiting, "left": places_left(part)}
    return page(request, "combat/encounters/reinforce.html", context)


@login_required
def summons(request: HttpRequest, fight_id: int, warrior_id: int) -> HttpResponse:
    part, user = visible_fight(request.user, fight_id), acting_user(request)
    warrior = _warrior(part, warrior_id)
    if warrior.owner != user:
        raise PermissionDenied(_("That warrior is not yours."))
    call = part.fight.summonses.filter(warrior=warrior).first()
    if not call:
        return refused_page(request, fight_id, str(summonses.NO_LONGER_WAITS))
    form = SummonsForm(posted(request), warrior, {})
    form.is_valid()
    # A fault in the loadout is no reason to refuse a refusal.
    if "decline" in request.POST and "text" not in form.errors:
        with refusals_on(form):
            summonses.decline_summons(
                user=user, fight=part.fight, warrior=warrior, text=form.cleaned_data["text"]
            )
            messages.info(request, _("%(name)s stays out of this fight.") % {"name": warrior})
            return redirect(part.fight)
    elif form.is_valid():
        with refusals_on(form):
            text = form.cleaned_data["text"]
            post = summonses.accept_summons(user=user, fight=part.fight, entry=form.entry, text=text)
            return redirect_to_fight(request, part, post.number)
    context = {
        "part": part,
        "seat": part.seat,
        "form": form,
        "call": call,
        "side": side_names(part)[call.side],
    }
    context |= {"fighters": narration.panel(part.cast, part.state)}
    return page(request, "combat/encounters/summons.html", context)


@login_required
@require_POST
def withdraw(request: HttpRequest, fight_id: int, warrior_id: int) -> HttpResponse:
    part = visible_fight(request.user, fight_id)
    with refusals_flashed(request):
        summonses.withdraw_summons(
            user=acting_user(request), fight=part.fight, warrior=_warrior(part, warrior_id)
        )
    return redirect("reinforce", fight_id)
