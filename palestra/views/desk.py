"""The referee's desk: what has waited longest comes first, with enough of its fight to decide in place."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from campaigns.pages import acting_user, page
from combat import narration
from combat.forms.challenges import NoteForm
from combat.forms.decision import DecisionForm
from combat.selectors.fights import Part, part_in
from combat.selectors.lists import waiting_for_referee
from combat.selectors.thread import latest_play
from palestra.selectors.waiting import paperwork

MATTERS_SHOWN = 10


@login_required
def desk(request: HttpRequest) -> HttpResponse:
    user = acting_user(request)
    fights = waiting_for_referee(user).select_related("campaign").order_by("waiting_since")[:MATTERS_SHOWN]
    queues = {"matters": [_matter(part_in(user, fight)) for fight in fights], **paperwork(user)}
    context = {**queues, "is_clear": not any(queues.values()), "next": request.path}
    return page(request, "palestra/desk.html", context)


def _matter(part: Part) -> dict[str, Any]:
    if not part.decision:
        return {"part": part, "note_form": NoteForm(auto_id=f"note-{part.fight.pk}-%s")}
    return {
        "part": part,
        "fighters": narration.panel(part.cast, part.state),
        "latest": latest_play(part),
        "decision_form": DecisionForm(None, part, name=f"decision-{part.fight.pk}"),
    }
