"""Pages for making, accepting, approving and calling off a challenge."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access.seats import managed_seat, require_player
from campaigns.accounts.signed_in import acting_user
from campaigns.models import Campaign
from campaigns.web.pages import page, posted, refusals_flashed, refusals_on, whole_number
from combat.challenges.forms.duels import AcceptForm, CandidateForm, ChallengeForm, PhraseForm
from combat.challenges.selectors import warriors_who_may_accept
from combat.challenges.services import beginning, calling_off, duels
from combat.fights.forms.posts import NoteForm
from combat.fights.views.page import fight_page
from combat.fights.views.playing import redirect_to_fight, refused_page
from combat.models import Fight
from combat.selectors.fights import Part, visible_fight
from warriors.models import Warrior
from warriors.sheets.selectors.rosters import all_warriors, free_warriors

Form = TypeVar("Form", bound=CandidateForm)


def _posted_warrior(request: HttpRequest) -> int:
    return whole_number(request.POST, "instead") or whole_number(request.POST, "warrior") or 0


def candidate_form(request: HttpRequest, make: Callable[[QueryDict | None], Form]) -> Form:
    """Make a warrior's form. After "Send X instead" it is not bound, and keeps the terms and the words."""
    if "instead" not in request.POST:
        return make(posted(request))
    form = make(None)
    form.carry_over(request.POST)
    return form


def chosen_and_free_warriors(
    request: HttpRequest, campaign: Campaign
) -> tuple[Warrior | None, list[Warrior]]:
    """The warrior that the player has chosen, and all those that the player could choose."""
    user = acting_user(request)
    free = list(free_warriors(campaign).filter(owner=user))
    if request.method == "POST":
        warrior = all_warriors(campaign).filter(owner=user, pk=_posted_warrior(request)).first()
        if not warrior:
            raise PermissionDenied(_("That warrior is not yours."))
    else:
        warrior = next(
            (one for one in free if one.pk == whole_number(request.GET, "warrior")), next(iter(free), None)
        )
    return warrior, free


@login_required
def challenge(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat, user = managed_seat(request.user, campaign_id), acting_user(request)
    require_player(user, seat.campaign)
    warrior, free = chosen_and_free_warriors(request, seat.campaign)
    rival = request.GET.get("rival")
    form = candidate_form(request, lambda data: ChallengeForm(data, warrior, rival)) if warrior else None
    if form and (earlier := seat.campaign.fights.filter(pk=whole_number(request.GET, "again") or 0).first()):
        form.open_on(earlier)
    if form and form.is_valid():
        with refusals_on(form):
            rest = {name: form.cleaned_data[name] for name in ("rival", "text", "turn_hours", "phrase")}
            rest["confirms_rival"] = not form.cleaned_data["first_comer"]
            return redirect(duels.challenge(user=user, entry=form.entry, terms=form.terms, **rest))
    return page(request, "combat/challenges/challenge.html", {"seat": seat, "form": form, "candidates": free})


@require_POST
def accept(request: HttpRequest, fight_id: int) -> HttpResponse:
    part, user = visible_fight(request.user, fight_id), acting_user(request)
    require_player(user, part.seat.campaign)
    chosen = next(
        (pair for pair in warriors_who_may_accept(part) if pair[0].pk == _posted_warrior(request)),
        None,
    )
    if not chosen or part.fight.status != Fight.Status.PROPOSED:
        return refused_page(
            request, fight_id, _("This challenge has been answered, or is for another warrior.")
        )
    form = candidate_form(request, lambda data: AcceptForm(data, *chosen))
    if form.is_valid():
        with refusals_on(form):
            answer = {name: form.cleaned_data[name] for name in ("phrase", "text", "side", "seen")}
            duels.accept(user=user, fight=part.fight, entry=form.entry, **answer)
            return redirect_to_fight(request, part)
    return fight_page(request, visible_fight(user, fight_id), accept_form=form)


@require_POST
def turn_away(request: HttpRequest, fight_id: int) -> HttpResponse:
    part, user = visible_fight(request.user, fight_id), acting_user(request)
    with refusals_flashed(request):
        calling_off.turn_away(user=user, fight=part.fight, taker=whole_number(request.POST, "taker") or 0)
    return redirect_to_fight(request, part)


@require_POST
def phrase(request: HttpRequest, fight_id: int, fighter: int) -> HttpResponse:
    part, user = visible_fight(request.user, fight_id), acting_user(request)
    form = PhraseForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            duels.set_phrase(user=user, fight=part.fight, fighter=fighter, phrase=form.cleaned_data["phrase"])
            return redirect_to_fight(request, part)
    if part.fight.status not in Fight.UNBEGUN:
        return refused_page(request, fight_id, _("The fight has begun, so its phrases are fixed."))
    return fight_page(request, visible_fight(user, fight_id), phrase_form=form)


@require_POST
def approve_or_call_off(request: HttpRequest, fight_id: int, approved: bool) -> HttpResponse:
    part, user = visible_fight(request.user, fight_id), acting_user(request)
    if part.fight.status not in Fight.UNBEGUN:
        return refused_page(request, fight_id, _("This challenge has been answered already."))
    form = NoteForm(request.POST, auto_id="note-%s")
    if form.is_valid():
        with refusals_on(form):
            service = beginning.approve_fight if approved else calling_off.call_off
            service(user=user, fight=part.fight, text=form.cleaned_data["text"])
            return redirect_to_fight(request, part)
    return fight_page(request, visible_fight(user, fight_id), note_form=form)


def blank_forms(request: HttpRequest, part: Part) -> dict[str, Any]:
    """The forms that the page of a fight that has not begun offers to its viewer."""
    if part.seat.campaign.archived:
        return {}
    candidates = warriors_who_may_accept(part)
    context: dict[str, Any] = {"candidates": [warrior for warrior, _ in candidates]}
    if candidates:
        wanted = whole_number(request.GET, "warrior")
        chosen = next((pair for pair in candidates if pair[0].pk == wanted), candidates[0])
        context["accept_form"] = AcceptForm(None, *chosen)
    elif part.own:
        context["phrase_form"] = PhraseForm(initial={"phrase": part.own[0].phrase})
    return context | {"note_form": NoteForm(auto_id="note-%s")}
