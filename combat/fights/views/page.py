"""The fight page, and the updates that an open page polls for."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from campaigns.accounts.signed_in import acting_user
from campaigns.notices.seen import note_seen
from campaigns.web.fragments import cached, fragment_key
from campaigns.web.pages import page, whole_number
from combat import narration
from combat.fights.cards import with_cards
from combat.fights.ending import ending_of
from combat.fights.forms.controls import DeclareStyleForm, FighterPreferencesForm, technique_names
from combat.fights.forms.decision import DecisionForm
from combat.fights.forms.posts import AsideForm, StoryForm
from combat.fights.link_preview import link_preview
from combat.fights.services.lapsed_pauses import resume_lapsed_pauses
from combat.fights.services.posts import mark_read
from combat.models import Combatant, Fight
from combat.selectors import thread
from combat.selectors.fights import Part, is_unchanged, visible_fight
from combat.services.snapshots import store_rebuilt_snapshot


@dataclass(frozen=True)
class FighterControls:
    """The forms that a player has for one fighter at any time."""

    combatant: Combatant
    preferences: SafeString
    style: DeclareStyleForm | None
    may_offer_draw: bool


@require_safe
def fight(request: HttpRequest, fight_id: int) -> HttpResponse:
    """The whole page or, for a poll, what has changed since the `revision` that it shows."""
    revision = whole_number(request.GET, "revision")
    if revision is None or "HX-Request" not in request.headers:
        return fight_page(request, _up_to_date(request, fight_id))
    if is_unchanged(request.user, fight_id, revision):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return _news(request, fight_id)


def _news(request: HttpRequest, fight_id: int) -> HttpResponse:
    part = _up_to_date(request, fight_id)
    shown = thread.grown_window(
        part, whole_number(request.GET, "first") or 1, whole_number(request.GET, "last") or 0
    )
    context = _thread_context(request, part, shown)
    # Forms are drawn again only if what they ask has changed, so that nobody is interrupted in vain.
    if request.GET.get("asking") != context["asking"]:
        context |= _forms_context(request, part) | {"asks_anew": True}
        if context["answering"] and part.may_talk:
            context["aside_form"] = AsideForm(None, part, context["answering"])
    return page(request, "combat/fights/fight.html#news", context | {"is_news": True})


def _up_to_date(request: HttpRequest, fight_id: int) -> Part:
    part = visible_fight(request.user, fight_id)
    if part.fight.paused_until and not part.fight.is_paused:
        resume_lapsed_pauses()
        part = visible_fight(request.user, fight_id)
    store_rebuilt_snapshot(part)
    return part


def fight_page(request: HttpRequest, part: Part, **refused: Any) -> HttpResponse:
    """Render the fight page. `refused` has the forms to show with their errors, in place of fresh ones."""
    shown = thread.window(part, whole_number(request.GET, "post"), None if refused else part.read)
    context = _thread_context(request, part, shown) | _forms_context(request, part)
    context["link_preview"] = link_preview(part)
    if part.may_tell_story:
        context["story_form"] = StoryForm(auto_id="story-%s")
    if part.may_talk:
        context["aside_form"] = AsideForm(None, part, whole_number(request.GET, "to") or context["answering"])
    return page(request, "combat/fights/fight.html", context | refused)


def _thread_context(request: HttpRequest, part: Part, shown: thread.ThreadWindow) -> dict[str, Any]:
    if request.user.is_authenticated and shown.last > (part.read or 0):
        mark_read(user=acting_user(request), fight=part.fight, number=shown.last)
    if part.own or part.referees:
        note_seen(acting_user(request).pk, part.fight.get_absolute_url())
    state, whole_side = part.state, request.GET.get("side") == "all"
    main, side = (with_cards(part, posts) for posts in thread.page_posts(part, shown, whole_side))
    answering = thread.private_asker([entry.post for entry in side]) if part.referees else 0
    fighters = narration.panel(part.cast, state) if state.fighters else []
    own = [one.number for one in part.interested or part.own]
    return {
        "part": part,
        "seat": part.seat,
        "fight": part.fight,
        "window": shown,
        "entries": main,
        "side_entries": side,
        "whole_side": whole_side,
        "more_side": not whole_side and len(side) == thread.SIDE_POSTS,
        "fighters": sorted(fighters, key=lambda fighter: fighter.id not in own),
        "own": own,
        "ending": ending_of(part),
        "links": part.links,
        "verdict": narration.describe_verdict(part.cast, state.verdict) if state.verdict else "",
        "asking": f"{_key_of_forms(part)}.{answering}",
        "answering": answering,
    }


def _key_of_forms(part: Part) -> str:
    """What the viewer's forms and controls depend on. An open page draws them again when it changes."""
    fight, state = part.fight, part.state
    flags = [part.may_stand_in, *(one.accepted for one in part.combatants)]
    for one in part.own if state.fighters else ():
        flags += [state.fighters[one.number].standing, bool(one.queued), bool(one.orders)]
    numbers = (part.decision and part.decision.id, len(state.draw_offers), fight.pause_id, fight.dispute_id)
    return ".".join([fight.status, *(str(one or 0) for one in numbers), "".join(f"{one:d}" for one in flags)])


def _forms_context(request: HttpRequest, part: Part) -> dict[str, Any]:
    if part.seat.campaign.archived or part.fight.status in Fight.UNBEGUN:
        return {}
    live = part.fight.status == Fight.Status.LIVE and not part.fight.is_suspended
    standing = [one for one in part.own if live and part.state.fighters[one.number].standing]
    return {
        "decision_form": DecisionForm(None, part) if part.decision else None,
        "controls": [_controls(part, combatant) for combatant in standing],
    }


def _controls(part: Part, combatant: Combatant) -> FighterControls:
    state = part.state
    has_styles = state.rules.martial_arts and state.fighters[combatant.number].sheet.styles
    sheet = state.fighters[combatant.number].sheet
    offered = sheet.loadout, technique_names(part, combatant.number), state.rules.martial_arts
    key = fragment_key("preferences", offered, combatant.number, combatant.preferences)
    return FighterControls(
        combatant,
        cached(key, lambda: FighterPreferencesForm(None, part, combatant).render()),
        DeclareStyleForm(None, part, combatant) if has_styles else None,
        may_offer_draw=combatant.number not in state.draw_offers and not part.fight.is_solo,
    )
