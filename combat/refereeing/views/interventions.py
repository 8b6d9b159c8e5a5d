"""The referee's page for imposing effects, narrating, pausing and ending a fight."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, refusals_flashed, refusals_on
from combat import narration
from combat.fights.services.posts import post_narration
from combat.fights.views.playing import redirect_to_fight, refused_page
from combat.refereeing.forms import EndForm, ImposeForm, NarrationForm, PauseForm
from combat.refereeing.services import interventions, pauses
from combat.selectors.fights import Part, visible_fight
from combat.services.refusals import REFUSALS


def refereed_fight(request: HttpRequest, fight_id: int) -> Part:
    """Load a fight that the user referees, or deny permission."""
    part = visible_fight(request.user, fight_id)
    if not part.referees:
        raise PermissionDenied(_("Only this fight's referee can do that."))
    return part


@require_POST
def resume(request: HttpRequest, fight_id: int) -> HttpResponse:
    part = refereed_fight(request, fight_id)
    with refusals_flashed(request):
        pauses.resume(user=acting_user(request), fight=part.fight)
    return redirect_to_fight(request, part)


@login_required
def intervene(request: HttpRequest, fight_id: int) -> HttpResponse:
    part, user = refereed_fight(request, fight_id), acting_user(request)
    if not part.state.fighters:
        return refused_page(request, fight_id, str(REFUSALS["over"]))
    named = (name for name in ("end", "pause", "narrate") if name in request.POST)
    sent = next(named, "impose") if request.method == "POST" else None
    story = NarrationForm(request.POST if sent == "narrate" else None, auto_id="narrate-%s")
    pause = PauseForm(request.POST if sent == "pause" else None, auto_id="pause-%s")
    impose = ImposeForm(request.POST if sent == "impose" else None, part)
    end = EndForm(request.POST if sent == "end" else None, part)
    if impose.is_valid() and "more" not in request.POST:
        with refusals_on(impose):
            post = interventions.impose(
                user=user,
                fight=part.fight,
                effects=impose.rows.effects,
                reason=impose.cleaned_data["text"],
                injury_names=impose.rows.injury_names,
                seen=impose.cleaned_data["seen"],
            )
            return redirect_to_fight(request, part, post.number)
    if end.is_valid():
        with refusals_on(end):
            winner, reason = end.cleaned_data["winner"] or None, end.cleaned_data["text"]
            post = interventions.end_fight(user=user, fight=part.fight, winner=winner, reason=reason)
            return redirect_to_fight(request, part, post.number)
    if story.is_valid():
        with refusals_on(story):
            post = post_narration(user=user, fight=part.fight, **story.cleaned_data)
            return redirect_to_fight(request, part, post.number) if post.number else redirect(post)
    if pause.is_valid():
        with refusals_on(pause):
            until, reason = pause.cleaned_data["until"], pause.cleaned_data["text"]
            post = pauses.pause(user=user, fight=part.fight, until=until, reason=reason)
            return redirect_to_fight(request, part, post.number)
    context = {"part": part, "seat": part.seat, "fight": part.fight, "impose": impose, "end": end}
    context |= {"story": story, "pause": pause}
    return page(
        request,
        "combat/refereeing/intervene.html",
        context | {"fighters": narration.panel(part.cast, part.state)},
    )
