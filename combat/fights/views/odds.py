"""The odds of a complex action under the terms that a referee is typing."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from combat.engine.decisions import Option
from combat.fights.forms.decision import DecisionForm
from combat.narration.chances import odds_of
from combat.selectors.fights import visible_fight


@require_safe
def odds(request: HttpRequest, fight_id: int) -> HttpResponse:
    part = visible_fight(request.user, fight_id)
    if not part.referees:
        raise PermissionDenied
    form = DecisionForm(request.GET, part) if part.decision else None
    approval = form.reply.approval if form and form.is_valid() else None
    figures = odds_of(part.state, Option("accept"), approval) if approval else []
    return render(request, "combat/fights/odds.html", {"figures": figures})
