"""Pages where a referee answers for a player or amends a ruling."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, posted, refusals_on, whole_number
from combat import narration
from combat.fights.views import playing
from combat.refereeing.forms import StandInForm
from combat.refereeing.selectors import FightHistory, standing_in
from combat.refereeing.services import interventions
from combat.refereeing.services.undo import amend_ruling
from combat.refereeing.views.interventions import refereed_fight
from combat.selectors.fights import Part
from combat.services.refusals import REFUSALS


@require_POST
def decide(request: HttpRequest, fight_id: int) -> HttpResponse:
    """Route a submitted decision form. The pages below add a field that says what theirs is for."""
    if event := whole_number(request.POST, "amends"):
        return amend(request, fight_id, event)
    return act_for(request, fight_id) if "stands_in" in request.POST else playing.decide(request, fight_id)


@login_required
def act_for(request: HttpRequest, fight_id: int) -> HttpResponse:
    part, asked = refereed_fight(request, fight_id), whole_number(request.POST, "decision")
    if not part.may_stand_in:
        return playing.refused_page(request, fight_id, _("No player is being waited for just now."))
    if request.method == "POST" and part.state.decision and asked != part.state.decision.id:
        return playing.refused_page(request, fight_id, str(REFUSALS["stale"]))
    form = StandInForm(posted(request), standing_in(part, part.state), _("Act for the player"))
    if form.is_valid() and not form.only_redraws:
        with refusals_on(form):
            reason = form.cleaned_data["text"]
            post = interventions.act_for(
                user=acting_user(request), fight=part.fight, reply=form.reply, reason=reason
            )
            return playing.redirect_to_fight(request, part, post.number)
    return _page(request, part, form)


@login_required
def amend(request: HttpRequest, fight_id: int, event: int) -> HttpResponse:
    part = refereed_fight(request, fight_id)
    if not part.is_under_way or not (ruling := FightHistory(part.fight).ruling(event)):
        return playing.refused_page(request, fight_id, _("That ruling can no longer be amended."))
    form = StandInForm(posted(request), standing_in(part, ruling.state), _("Amend the ruling"), ruling)
    if form.is_valid() and not form.only_redraws:
        with refusals_on(form):
            post = amend_ruling(
                user=acting_user(request),
                fight=part.fight,
                event=event,
                reply=form.reply,
                reason=form.cleaned_data["text"],
                injury_names=form.injury_names,
                seen=whole_number(request.POST, "seen") or 0,
            )
            return playing.redirect_to_fight(request, part, post.number)
    return _page(request, part, form, ruling=ruling)


def _page(request: HttpRequest, part: Part, form: StandInForm, **more: object) -> HttpResponse:
    context = {"part": part, "seat": part.seat, "fight": part.fight, "form": form, **more}
    fighters = narration.panel(part.cast, form.part.state)
    return page(request, "combat/refereeing/stand_in.html", context | {"fighters": fighters})
