"""A referee's interventions: answering for a player, imposing effects and ending the fight."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.engine.decisions import Answer, End, Impose, Intervention
from combat.engine.effects import Effect
from combat.fights.services.playing import name_injuries
from combat.models import Fight, Post
from combat.services.checks import (
    require_not_suspended,
    require_referee,
)
from combat.services.locked_fight import LockedFight
from combat.services.pipeline import change_fight
from combat.services.refusals import refusal


def act_for(*, user: User, fight: Fight, reply: Answer, reason: str) -> Post:
    """Answer a player's open decision, as the referee."""
    with change_fight(user, fight) as locked:
        require_referee(locked.part)
        require_not_suspended(locked.fight)
        decision, fighter = locked.state.decision, locked.part.awaited
        if not decision or not fighter or decision.id != reply.decision:
            raise refusal("stale")
        post = locked.add_referee_post(reason, combatant=fighter, act=Post.Act.STAND_IN)
        locked.run(reply)
    return post


def impose(
    *,
    user: User,
    fight: Fight,
    effects: tuple[Effect, ...],
    reason: str,
    injury_names: Sequence[str] = (),
    seen: int | None = None,
) -> Post:
    """Apply effects that the referee chooses.

    `seen` is the latest event when the form was shown: the same reason given again since then is a repeated
    form.
    """
    with change_fight(user, fight) as locked:
        if seen is not None and fight.posts.filter(author=user, text=reason, last_event__gt=seen).exists():
            raise refusal("stale")
        return _run_referee_command(locked, Impose(effects), reason, injury_names)


def end_fight(*, user: User, fight: Fight, winner: str | None, reason: str) -> Post:
    with change_fight(user, fight) as locked:
        return _run_referee_command(locked, End(winner), reason)


def _run_referee_command(
    locked: LockedFight, command: Intervention, reason: str, names: Sequence[str] = ()
) -> Post:
    post = locked.add_referee_post(reason, is_reason=True)
    if not (events := locked.run(command)):
        raise ValidationError(_("That would change nothing."), code="no_change")
    name_injuries(post, events, names)
    return post
