"""Pages for setting up a melee, leaving it, beginning it early and answering for the house."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access.seats import managed_seat, referee_seat, require_player
from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, posted, refusals_on
from combat.challenges.forms.melees import ArrangeForm, HouseForm, OpenMeleeForm
from combat.challenges.services import melees
from combat.challenges.views.duels import candidate_form, chosen_and_free_warriors
from combat.fights.views.playing import redirect_to_fight, refused_page
from combat.selectors.fights import visible_fight


@login_required
def new_melee(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat, user = managed_seat(request.user, campaign_id), acting_user(request)
    require_player(user, seat.campaign)
    warrior, free = chosen_and_free_warriors(request, seat.campaign)
    if seat.referees and not warrior:
        return redirect("arrange_fight", campaign_id)
    form = candidate_form(request, lambda data: OpenMeleeForm(data, warrior)) if warrior else None
    if form and form.is_valid():
        with refusals_on(form):
            rest = {name: form.cleaned_data[name] for name in ("phrase", "text", "turn_hours")}
            return redirect(
                melees.open_melee(user=user, entry=form.entry, terms=form.terms, **form.layout, **rest)
            )
    return page(
        request, "combat/challenges/melees/open.html", {"seat": seat, "form": form, "candidates": free}
    )


@login_required
def arrange(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat, user = referee_seat(request.user, campaign_id), acting_user(request)
    form = ArrangeForm(posted(request), seat.campaign)
    if form.is_valid():
        with refusals_on(form):
            return redirect(melees.arrange(user=user, campaign=seat.campaign, **form.arrangement))
    return page(request, "combat/challenges/melees/arrange.html", {"seat": seat, "form": form})


@require_POST
def lobby_action(request: HttpRequest, fight_id: int, act: str) -> HttpResponse:
    """Answer for the house, begin with those present, or give up a place, as `act` says."""
    part, user = visible_fight(request.user, fight_id), acting_user(request)
    form = HouseForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            text, by_hand = form.cleaned_data["text"], form.cleaned_data["by_hand"]
            if act == "answer":
                melees.answer_for_house(user=user, fight=part.fight, by_hand=by_hand, text=text)
            else:
                service = melees.begin_with_present if act == "begin" else melees.give_up_place
                service(user=user, fight=part.fight, text=text)
            return redirect_to_fight(request, part)
    return refused_page(
        request, fight_id, " ".join(str(e) for errors in form.errors.values() for e in errors)
    )
