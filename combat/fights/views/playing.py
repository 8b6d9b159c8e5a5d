"""Views for answering a decision, and for a player's preferences, style and draw offers."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import back, refusals_flashed, refusals_on, whole_number
from combat.fights.forms.controls import DeclareStyleForm, FighterPreferencesForm
from combat.fights.forms.decision import DecisionForm
from combat.fights.forms.posts import AsideForm, StoryForm
from combat.fights.services.playing import answer, declare_style, offer_draw, set_preferences
from combat.fights.views.page import fight_page
from combat.models import Combatant, Fight
from combat.selectors.fights import Part, visible_fight
from combat.selectors.matchups import name_of
from combat.selectors.thread import own_answer
from combat.services.refusals import REFUSALS


def redirect_to_fight(request: HttpRequest, part: Part, post: int | None = None) -> HttpResponse:
    """Redirect to the fight at `post`, or to the page that the form names.

    Another page, such as the desk, cannot show the post, so it gets a message.
    """
    address = part.fight.get_absolute_url()
    response = back(request, address + (f"#post-{post}" if post else ""))
    if not response["Location"].startswith(address):
        messages.success(
            request,
            _("Your decision is made in %(fight)s.") % {"fight": name_of(part.fight, part.combatants)},
        )
    return response


def refused_page(request: HttpRequest, fight_id: int, reason: str) -> HttpResponse:
    """Show the fight page with the `reason` for a refusal.

    The form that was sent is no longer on the page, so its text moves to one that is.
    """
    part, kept = visible_fight(request.user, fight_id), {"text": request.POST.get("text", "")}
    if not part.seat.role:
        raise PermissionDenied(reason)
    forms: dict[str, Any] = {}
    if part.decision:
        forms["decision_form"] = DecisionForm(None, part)
        forms["decision_form"].initial.update(kept)
    elif part.may_tell_story:
        forms["story_form"] = StoryForm(initial=kept, auto_id="story-%s")
        forms["story_is_open"] = bool(kept["text"])
    elif part.may_talk:
        forms["aside_form"] = AsideForm(None, part)
        forms["aside_form"].initial.update(kept)
    elif kept["text"]:
        reason += " " + _("Your words were not posted: %(text)s") % kept
    return fight_page(request, part, refusal=reason, **forms)


def _too_late(request: HttpRequest, part: Part) -> HttpResponse:
    """Reply to an answer whose question is gone. It may be the user's own, resent after a lost reply."""
    post = own_answer(part, whole_number(request.POST, "decision") or 0)
    if not post:
        return refused_page(request, part.fight.pk, str(REFUSALS["stale"]))
    said = _("Your answer had already arrived, and was played in #%(number)d.") % {"number": post.number}
    if " ".join(request.POST.get("text", "").split()) not in " ".join(post.typed.split()):
        return refused_page(request, part.fight.pk, said + " " + _("These new words were not added to it."))
    messages.info(request, said)
    return redirect_to_fight(request, part, post.number)


@require_POST
def decide(
    request: HttpRequest,
    fight_id: int,
    name: str = "decision",
    draw: Callable[..., HttpResponse] = fight_page,
) -> HttpResponse:
    """Another page that shows the form passes its `name` there, and how to `draw` that page again."""
    part, user = visible_fight(request.user, fight_id), acting_user(request)
    if not (part.own or part.referees):
        raise PermissionDenied(_("Only this fight's players and its referee can do that."))
    asked = part.state.decision
    if not asked or asked.id != whole_number(request.POST, "decision"):
        return _too_late(request, part)
    if not part.decision:
        return refused_page(
            request, fight_id, str(REFUSALS["held" if part.fight.is_suspended else "out_of_turn"])
        )
    form = DecisionForm(request.POST, part, name)
    if form.is_valid() and not form.only_redraws:
        with refusals_on(form):
            text, names = form.cleaned_data["text"], form.injury_names
            post = answer(
                user=user,
                fight=part.fight,
                reply=form.reply,
                text=text,
                injury_names=names,
                keep_as=form.keep_as,
            )
            if form.keep_as is not None:
                messages.success(request, _("Kept in the book of stunts, for fights that begin from now on."))
            return redirect_to_fight(request, part, post.number)
        if form.has_error("__all__", "stale"):
            return _too_late(request, part)
        part = visible_fight(user, fight_id)
    return draw(request, part, decision_form=form)


def _own_fighter(request: HttpRequest, fight_id: int, fighter: int) -> tuple[Part, Combatant]:
    part = visible_fight(request.user, fight_id)
    for combatant in part.own:
        if combatant.number == fighter and part.fight.status not in (*Fight.UNBEGUN, Fight.Status.CANCELLED):
            return part, combatant
    raise PermissionDenied(_("That warrior is not yours, or is not fighting."))


def _flash_errors(request: HttpRequest, form: FighterPreferencesForm | DeclareStyleForm) -> None:
    for errors in form.errors.values():
        messages.error(request, " ".join(map(str, errors)))


@require_POST
def preferences(request: HttpRequest, fight_id: int, fighter: int) -> HttpResponse:
    part, combatant = _own_fighter(request, fight_id, fighter)
    form = FighterPreferencesForm(request.POST, part, combatant)
    if form.is_valid():
        with refusals_flashed(request):
            wanted = form.cleaned_data
            set_preferences(user=acting_user(request), fight=part.fight, fighter=fighter, wanted=wanted)
            messages.success(request, _("Saved. Only you can see these."))
    _flash_errors(request, form)
    return redirect_to_fight(request, part)


@require_POST
def style(request: HttpRequest, fight_id: int, fighter: int) -> HttpResponse:
    part, combatant = _own_fighter(request, fight_id, fighter)
    form = DeclareStyleForm(request.POST, part, combatant)
    if form.is_valid():
        with refusals_flashed(request):
            key = form.cleaned_data["style"] or None
            declare_style(user=acting_user(request), fight=part.fight, fighter=fighter, style=key)
    _flash_errors(request, form)
    return redirect_to_fight(request, part)


@require_POST
def draw_offer(request: HttpRequest, fight_id: int, fighter: int) -> HttpResponse:
    part, _combatant = _own_fighter(request, fight_id, fighter)
    with refusals_flashed(request):
        offer_draw(user=acting_user(request), fight=part.fight, fighter=fighter)
    return redirect_to_fight(request, part)
