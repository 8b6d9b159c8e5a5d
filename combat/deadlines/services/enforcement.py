"""Sends reminders and acts on expired deadlines.

Each action checks the due time again under the fight's lock, so none happens twice.
"""

import logging
from datetime import datetime

from django.db import transaction
from django.db.models import Q

from campaigns.access.locks import lock_campaign_by_id
from campaigns.notices.models import Kind
from combat.challenges.services import beginning, calling_off
from combat.deadlines.selectors import deadlines_of, timed_fights
from combat.deadlines.services.outages import make_up_for_outage
from combat.engine.decisions import Answer, Forfeit, Option
from combat.models import Fight, Post
from combat.models.deadlines import ALLOW, TELL, Deadlines
from combat.models.tournaments import Match, Tournament
from combat.policies import preferences, standing_orders
from combat.services import notices
from combat.services.automatic import play_automatic
from combat.services.locked_fight import LockedFight
from combat.services.pipeline import change_fight
from combat.tournaments.progress import decide_match
from combat.tournaments.selectors import Bracket

logger = logging.getLogger(__name__)


def enforce_deadlines() -> None:
    """Handle every fight whose reminder or deadline is due. A failure in one does not stop the rest."""
    now = make_up_for_outage()
    pending = Q(due__lte=now, overdue=False) | Q(remind_at__lte=now)
    for pk in list(timed_fights().filter(pending).order_by("due").values_list("pk", flat=True)):
        try:
            enforce_deadline(Fight.objects.get(pk=pk), now)
        except Exception:
            logger.exception("The clock of fight %s could not be attended to", pk)


@transaction.atomic
def enforce_deadline(fight: Fight, now: datetime) -> None:
    """Send one fight's reminder, or act on its expired deadline.

    A lapsed match gets a result, so its tournament is locked too, before the fight.
    """
    lock_campaign_by_id(fight.campaign_id)
    tournament = Tournament.objects.select_for_update(of=["self"]).filter(matches__fight=fight).first()
    with change_fight(None, fight) as locked:
        if fight.status not in Fight.OPEN:
            return
        if fight.due and fight.due <= now and not fight.overdue:
            fight.remind_at = None
            _expire(locked, deadlines_of(fight.campaign), tournament)
        elif fight.remind_at and fight.remind_at <= now:
            fight.remind_at = None
            _remind(locked)


def _remind(locked: LockedFight) -> None:
    fight = locked.fight
    asked = [one for one in locked.combatants if not one.accepted]
    if fight.waits_for_referee or any(not one.player for one in asked):
        notices.notify_referees(fight, Kind.REMINDER)
    for user in {fight.waits_for, *(one.player for one in asked)}:
        if user:
            notices.remind(fight, user)


def _expire(locked: LockedFight, deadlines: Deadlines, tournament: Tournament | None) -> None:
    fight = locked.fight
    kind = _deadline_kind(locked)
    wanted = getattr(deadlines, f"on_{kind}")
    if wanted == TELL:
        fight.overdue = True
        notices.notify_referees(fight)
    elif kind == "challenge":
        _lapse(locked, tournament)
    elif kind == "approval":
        # A match that was called off would only be made again, and wait for the same referee.
        _approve_or_call_off(locked, approve=wanted == ALLOW or bool(tournament))
    elif kind == "dispute":
        _dismiss_dispute(locked)
    elif kind == "turn":
        _miss_turn(locked, 1 if fight.rung else deadlines.misses)
    else:
        _give_default_ruling(
            locked, Option("accept" if wanted == ALLOW else "refuse") if kind == "proposal" else None
        )


def _deadline_kind(locked: LockedFight) -> str:
    """What the fight waits for, as the suffix of a `Deadlines.on_…` setting."""
    fight = locked.fight
    if fight.status in Fight.UNBEGUN:
        return "challenge" if fight.status == Fight.Status.PROPOSED else "approval"
    if fight.dispute_id:
        return "dispute"
    if locked.part.awaited:
        return "turn"
    return {"complex_action": "proposal", "close": "close"}.get(locked.question, "ruling")


def _miss_turn(locked: LockedFight, limit: int) -> None:
    """Count a missed deadline, and take the default choice or, at the limit, forfeit."""
    fighter = locked.part.awaited
    assert fighter
    fighter.misses += 1
    if locked.question == "turn":
        # A queued action was impossible, or the player would not have been asked. Its text is kept.
        fighter.queued = None
    fighter.save(update_fields=["misses", "queued"])
    if 0 < limit <= fighter.misses:
        locked.add_post(Post.Voice.HOUSE, fighter, act=Post.Act.TIMEOUT)
        locked.run(Forfeit(fighter.number))
        return
    left = limit - fighter.misses if limit else 0
    post = locked.add_post(Post.Voice.HOUSE, fighter, act=Post.Act.CLOCK, about=left)
    while decision := locked.state.decision:
        ordered = standing_orders.on_missed_turn(locked.state, fighter.standing_orders)
        locked.run(Answer(decision.id, ordered or preferences.preferred(locked.state, fighter.preferences)))
        play_automatic(locked)
        # The choices that follow from one action are part of the same miss.
        after = locked.state.decision
        same_fighter = after and after.who == fighter.number and after.kind in preferences.ASKED_AT_ONCE
        if not same_fighter or locked.post is not post:
            return


def _give_default_ruling(locked: LockedFight, option: Option | None) -> None:
    decision = locked.state.decision
    assert decision
    locked.add_post(Post.Voice.HOUSE, act=Post.Act.CLOCK)
    locked.run(Answer(decision.id, option or decision.default))


def _dismiss_dispute(locked: LockedFight) -> None:
    """Dismiss a dispute that no referee answered.

    The post cannot be disputed again, or one player could suspend the fight for ever. It can still be undone.
    """
    fight = locked.fight
    assert fight.dispute
    about, fight.dispute = fight.dispute.about, None
    fight.posts.filter(number=about).update(dismissed=True)
    locked.add_post(Post.Voice.HOUSE, kind=Post.Kind.NOTICE, act=Post.Act.UNHEARD, about=about)


def _approve_or_call_off(locked: LockedFight, approve: bool) -> None:
    if approve and beginning.can_begin(locked):
        locked.add_post(Post.Voice.HOUSE, act=Post.Act.CLOCK)
        beginning.begin(locked)
    else:
        _lapse(locked, None)


def _lapse(locked: LockedFight, tournament: Tournament | None) -> None:
    """Call off an unanswered fight. A match goes to whoever confirmed it. If neither did, both lose.

    A match that another fight kept from being confirmed decides nothing, and is made again.
    """
    if not tournament or any(one.warrior.engaged for one in locked.combatants):
        locked.add_post(Post.Voice.HOUSE, kind=Post.Kind.NOTICE, act=Post.Act.LAPSED)
        calling_off.cancel(locked)
        return
    confirmed = next((one for one in locked.combatants if one.accepted), None)
    locked.add_post(Post.Voice.HOUSE, confirmed, kind=Post.Kind.NOTICE, act=Post.Act.NO_SHOW)
    calling_off.cancel(locked, quietly=True)
    for bracket_match in Bracket(tournament).bracket_matches:
        if bracket_match.is_open and bracket_match.match.fight_id == locked.fight.pk:
            winner = bracket_match.pairing.seeds[confirmed.number] if confirmed else None
            decide_match(bracket_match, Match.Outcome.AWARDED if winner else Match.Outcome.VOID, winner)
