"""Undoing posts and amending rulings.

Nothing is deleted and no die is reused: what no longer counts is marked as void.
"""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.access.seats import seat_of
from campaigns.accounts.models import User
from combat.engine.decide import Undo
from combat.engine.decisions import Answer, Forfeit
from combat.fights.services.playing import name_injuries
from combat.models import Combatant, Fight, Post
from combat.refereeing import rewinds
from combat.refereeing.selectors import FightHistory
from combat.services.checks import (
    require_referee,
    require_under_way,
)
from combat.services.locked_fight import LockedFight
from combat.services.pipeline import change_fight


def undo(*, user: User, fight: Fight, to: int, reason: str, seen: int | None = None) -> Post:
    """Go back to the end of post number `to`, even a void one.

    `seen` is the latest event that the referee saw.
    """
    with change_fight(user, fight) as locked:
        history = _checked_history(locked, seen)
        if not (rewind := history.back_to(to)):
            raise ValidationError(_("There is nothing to undo after that post."), code="no_change")
        post = _go_back(locked, history, rewind, Post.Act.UNDO, reason)
        if fight.dispute and rewind.settles(fight.dispute.about):
            fight.dispute = None
        asked = locked.state.decision
        if asked and (asked.who is None or locked.combatants[asked.who].player_id):
            locked.asked = asked
        _forfeit_leavers(locked, history)
    return post


def amend_ruling(
    *,
    user: User,
    fight: Fight,
    event: int,
    reply: Answer,
    reason: str,
    injury_names: Sequence[str] = (),
    seen: int | None = None,
) -> Post:
    """Answer anew the ruling that event number `event` answered. Every die rolled before it stands."""
    with change_fight(user, fight) as locked:
        history = _checked_history(locked, seen)
        if not (ruling := history.ruling(event)):
            raise ValidationError(_("That ruling no longer stands."), code="stale")
        post = _go_back(locked, history, ruling.rewind, Post.Act.AMEND, reason)
        if fight.dispute and fight.dispute.about >= ruling.rewind.to.post:
            fight.dispute = None
        assert locked.state.decision
        name_injuries(post, locked.run(replace(reply, decision=locked.state.decision.id)), injury_names)
        _forfeit_leavers(locked, history)
    return post


def _checked_history(locked: LockedFight, seen: int | None) -> FightHistory:
    require_referee(locked.part)
    require_under_way(locked.fight)
    if seen is not None and seen != locked.state.seq:
        raise ValidationError(
            _("The fight has moved on since you opened this page, so nothing was changed. Look again."),
            code="stale",
        )
    return FightHistory(locked.fight)


def _go_back(
    locked: LockedFight, history: FightHistory, rewind: rewinds.Rewind, act: Post.Act, reason: str
) -> Post:
    to = rewind.to
    post = locked.add_referee_post(reason, act=act, about=to.post, back_to_event=to.event)
    locked.run(Undo(history.states[to.event]))
    # Queued actions were chosen for a state that has been undone. Their text is kept for the next turn.
    locked.fight.combatants.update(queued=None)
    for combatant in locked.combatants:
        combatant.queued = None
    posts, path = locked.fight.posts, rewinds.path_to(history.posts, to)
    posts.filter(pk__in=[void.pk for void in rewind.voids]).update(voided_by=post, stands_to=0)
    for kept in (*rewind.restores, *rewind.cuts):
        last = path[kept.number or 0]
        whole = last == kept.last_event
        posts.filter(pk=kept.pk).update(voided_by=None if whole else post, stands_to=0 if whole else last)
    return post


def _forfeit_leavers(locked: LockedFight, history: FightHistory) -> None:
    """Forfeit again for each player who has left, since nobody would answer for that fighter."""
    for combatant in locked.combatants:
        fighter = locked.state.fighters[combatant.number]
        is_out = fighter.forfeited or fighter.status in ("dead", "absent")
        if not locked.state.verdict and not is_out and _has_left(locked, history, combatant):
            locked.add_post(Post.Voice.HOUSE)
            locked.run(Forfeit(combatant.number))


def _has_left(locked: LockedFight, history: FightHistory, combatant: Combatant) -> bool:
    """Whether the fighter's player has left. One who forfeited on time is still a player, and can return."""
    # Leaving retires a warrior. That still shows if the player has come back, or has deleted his account.
    if history.forfeited_by_leaving(combatant.number) or not combatant.warrior.living:
        return True
    return bool(combatant.player and not seat_of(combatant.player, locked.fight.campaign).plays)
