"""The referee's desk page. The nearest deadline comes first, with enough of its fight to decide in place."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.accounts.signed_in import acting_user
from campaigns.members.selectors import refereed_by
from campaigns.web.pages import page
from combat import narration
from combat.deadlines.selectors import overdue_players
from combat.fights.cards import with_cards
from combat.fights.forms.decision import DecisionForm
from combat.fights.forms.posts import NoteForm
from combat.fights.selectors.lists import waiting_for_referee, with_list_data
from combat.fights.services.lapsed_pauses import resume_lapsed_pauses
from combat.fights.views import playing
from combat.refereeing.forms import PostReasonForm
from combat.refereeing.selectors import paused_fights
from combat.refereeing.views.interventions import refereed_fight
from combat.selectors.fights import Part, part_in
from combat.selectors.thread import lead_up, posts_numbered
from combat.stunts.selectors import without_a_book
from palestra.home.selectors import paperwork
from palestra.reports.selectors import reports_for_referee
from palestra.reports.shown_reports import show_reports
from warriors.downtime.selectors import study_requests_for

MAX_FIGHTS_SHOWN = 10


@login_required
@require_safe
def desk(request: HttpRequest) -> HttpResponse:
    return _desk_page(request)


@require_POST
def decide(request: HttpRequest, fight_id: int) -> HttpResponse:
    """Take a ruling from the desk. One with an error, or that asks for another effect, stays on the desk."""
    refereed_fight(request, fight_id)
    return playing.decide(request, fight_id, _form_name(fight_id), draw=_desk_page)


def _form_name(fight_id: int) -> str:
    return f"decision-{fight_id}"


def _desk_page(
    request: HttpRequest, sent_from: Part | None = None, decision_form: DecisionForm | None = None
) -> HttpResponse:
    user = acting_user(request)
    resume_lapsed_pauses()
    fights = waiting_for_referee(user).select_related("campaign")
    fights = fights.order_by(F("due").asc(nulls_last=True), "waiting_since")[:MAX_FIGHTS_SHOWN]
    matters = {fight.pk: _fight_context(part_in(user, fight)) for fight in fights}
    if sent_from:
        matters[sent_from.fight.pk] = _fight_context(sent_from) | {"decision_form": decision_form}
    queues = {"matters": list(matters.values()), **paperwork(user)}
    queues["studies"] = study_requests_for(user).filter(warrior__campaign__in=refereed_by(user))
    queues["reports"] = show_reports(user, reports_for_referee(user))
    stalled = with_list_data(paused_fights(user) | overdue_players(user)).select_related("pause")
    stalled = stalled.order_by("paused_until", "due")
    queues["paused"] = [fight for fight in stalled if not fight.overdue]
    queues["overdue"] = [fight for fight in stalled if fight.overdue]
    context = {**queues, "is_clear": not any(queues.values()), "next": reverse("desk")}
    context["bookless"] = without_a_book(refereed_by(user))
    return page(request, "palestra/desk/desk.html", context)


def _fight_context(part: Part) -> dict[str, Any]:
    if dispute := part.fight.dispute:
        dismiss = PostReasonForm(auto_id=f"dismiss-{part.fight.pk}-%s")
        posts = posts_numbered(part, dispute.about, dispute.number)
        return {"part": part, "dispute": with_cards(part, posts), "dismiss": dismiss}
    if not part.decision:
        return {"part": part, "note_form": NoteForm(auto_id=f"note-{part.fight.pk}-%s")}
    return {
        "part": part,
        "fighters": narration.panel(part.cast, part.state),
        "latest": with_cards(part, lead_up(part)),
        "decision_form": DecisionForm(None, part, name=_form_name(part.fight.pk)),
    }
