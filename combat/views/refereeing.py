"""The referee's free hand in a fight, on a page of its own."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from campaigns.pages import acting_user, page, refusals_on
from combat import narration, services
from combat.forms.controls import EndForm, ImposeForm
from combat.selectors.fights import visible_fight
from combat.services.refusals import REFUSALS
from combat.views.playing import to_fight, turned_away


@login_required
def intervene(request: HttpRequest, fight_id: int) -> HttpResponse:
    part, user = visible_fight(request.user, fight_id), acting_user(request)
    if not part.referees:
        raise PermissionDenied(_("Only this fight's referee can do that."))
    if not part.state.fighters:
        return turned_away(request, fight_id, str(REFUSALS["over"]))
    sent = "end" if "end" in request.POST else "impose" if request.method == "POST" else None
    impose = ImposeForm(request.POST if sent == "impose" else None, part)
    end = EndForm(request.POST if sent == "end" else None, part)
    if impose.is_valid() and "more" not in request.POST:
        with refusals_on(impose):
            post = services.impose(
                user=user,
                fight=part.fight,
                effects=impose.rows.effects,
                reason=impose.cleaned_data["text"],
                injury_names=impose.rows.injury_names,
                seen=impose.cleaned_data["seen"],
            )
            return to_fight(request, part, post.number)
    if end.is_valid():
        with refusals_on(end):
            winner, reason = end.cleaned_data["winner"] or None, end.cleaned_data["text"]
            post = services.end_fight(user=user, fight=part.fight, winner=winner, reason=reason)
            return to_fight(request, part, post.number)
    context = {"part": part, "seat": part.seat, "fight": part.fight, "impose": impose, "end": end}
    return page(
        request, "combat/intervene.html", context | {"fighters": narration.panel(part.cast, part.state)}
    )
