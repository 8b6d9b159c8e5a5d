"""Sets a fight's due time from what it is waiting for.

Every change to a fight calls `update_clock`. A wait that a proposal, a dispute or a pause interrupts goes on
later with the time that it had left.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from combat.deadlines.selectors import absence_ends, deadlines_of
from combat.engine import events as ev
from combat.models import Fight, Post
from combat.models.deadlines import Deadlines
from combat.services.locked_fight import LockedFight

# The part of the allowance that is left when the reminder goes.
REMINDER_SHARE = 0.2
# Answers after which the same fighter has still to act.
NO_PROGRESS = ("propose", "accept", "change", "refuse", "withdraw", "release")


@dataclass(frozen=True)
class TimedWait:
    """What a fight waits for: a key that identifies it, the hours allowed and the players asked."""

    key: str
    hours: int = 0
    players: tuple[int, ...] = ()


def update_clock(locked: LockedFight) -> None:
    """Start, keep or move the fight's due time after a change."""
    fight, now = locked.fight, timezone.now()
    if fight.campaign.practice:
        return
    _reset_misses(locked)
    wait = _current_wait(locked, deadlines_of(fight.campaign))
    return_time = max((day for player in wait.players for day in absence_ends(player)), default=None)
    if any(_is_progress(event) for _post, event in locked.new_events):
        fight.clock_bank = {}
    elif wait.key != fight.clock_key:
        if fight.due and fight.status in Fight.UNDER_WAY:
            fight.clock_bank[fight.clock_key] = _time_left(fight, now).total_seconds()
    elif wait.hours == fight.clock_hours:
        if return_time or fight.away_until:
            _shift_deadline(fight, return_time or now, now)
        return
    _start_clock(fight, wait, return_time or now)


def _current_wait(locked: LockedFight, deadlines: Deadlines) -> TimedWait:
    fight, decision = locked.fight, locked.state.decision
    # No time runs against a player who has yet to follow his campaign to this site.
    not_here = {one.player_id for one in locked.combatants if one.player and one.player.is_placeholder}
    if fight.status == Fight.Status.PROPOSED:
        asked = tuple(one.player_id for one in locked.combatants if one.player_id and not one.accepted)
        if not_here.intersection(asked):
            return TimedWait("stopped")
        return TimedWait(f"challenge:{fight.waiting_since.timestamp()}", deadlines.challenge_hours, asked)
    if fight.status == Fight.Status.AGREED:
        return TimedWait("approval", deadlines.referee_hours)
    if fight.status not in Fight.UNDER_WAY or not decision or fight.pause_id:
        return TimedWait("stopped")
    # A player who disputes or proposes again and again, and never plays, meets the same clock each time.
    if fight.dispute:
        return TimedWait(f"dispute:{fight.dispute.combatant_id}", deadlines.referee_hours)
    if locked.question == "complex_action":
        return TimedWait("proposal", deadlines.referee_hours)
    if decision.who is None:
        return TimedWait(f"ruling:{decision.id}", deadlines.referee_hours)
    if not fight.waits_for_id or fight.waits_for_id in not_here:
        return TimedWait("stopped")
    kind = "turn" if decision.kind == "go_ahead" else decision.kind
    hours = deadlines.turn_hours if fight.turn_hours is None else fight.turn_hours
    return TimedWait(f"{kind}:{locked.state.round}:{decision.who}", hours, (fight.waits_for_id,))


def _is_progress(event: ev.Event) -> bool:
    answered = isinstance(event, ev.Answered) and event.option.do not in NO_PROGRESS
    return answered or isinstance(event, ev.Undone)


def _time_left(fight: Fight, now: datetime) -> timedelta:
    assert fight.due
    assert fight.clock_since
    return max(fight.due - max(now, fight.clock_since), timedelta())


def _shift_deadline(fight: Fight, since: datetime, now: datetime) -> None:
    """Make the time that is left run from `since`."""
    if fight.due and not fight.overdue:
        shift = since + _time_left(fight, now) - fight.due
        fight.due += shift
        if fight.remind_at:
            fight.remind_at += shift
    fight.clock_since = since


def _start_clock(fight: Fight, wait: TimedWait, since: datetime) -> None:
    fight.clock_key, fight.clock_hours, fight.clock_since = wait.key, wait.hours, since
    fight.due, fight.remind_at, fight.overdue = None, None, False
    if not wait.hours:
        return
    whole = timedelta(hours=wait.hours)
    reminder_lead, topped_up = whole * REMINDER_SHARE, f"{wait.key}:topped_up"
    left = min(whole, timedelta(seconds=fight.clock_bank.pop(wait.key, whole.total_seconds())))
    if left < reminder_lead and topped_up not in fight.clock_bank:
        # Play may return while the player sleeps. Once only, or proposing would buy time without end.
        left, fight.clock_bank[topped_up] = reminder_lead, True
    fight.due = since + left
    if left > reminder_lead:
        fight.remind_at = fight.due - reminder_lead


def _reset_misses(locked: LockedFight) -> None:
    """Reset a fighter's missed deadlines when his player or his orders act, or when play is undone."""
    undone = any(isinstance(event, ev.Undone) for _post, event in locked.new_events)
    acted = {post.combatant_id for post, _event in locked.new_events if post.voice == Post.Voice.PLAYER}
    for one in locked.combatants:
        if one.misses and (undone or one.pk in acted) and not locked.state.fighters[one.number].forfeited:
            one.misses = 0
            one.save(update_fields=["misses"])
