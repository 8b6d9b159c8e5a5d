"""A referee's interventions: answering for a player, imposing effects and ending the fight."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.engine.decisions import Answer, End, Impose, Intervention
from combat.engine.effects import Effect
from combat.fights.services.playing import name_injuries
from combat.models import Fight, Post
from combat.services.automatic import carry_on
from combat.services.locked_fight import Table, at_table
from combat.services.refusals import refusal


def act_for(*, user: User, fight: Fight, reply: Answer, reason: str) -> Post:
    """The referee answers the decision that a player has open."""
    with at_table(user, fight) as table:
        table.require_referee()
        table.require_unheld()
        decision, fighter = table.state.decision, table.part.awaited
        if not decision or not fighter or decision.id != reply.decision:
            raise refusal("stale")
        post = table.rule(reason, combatant=fighter, act=Post.Act.STAND_IN)
        table.run(reply)
        carry_on(table)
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
    """`seen` is the latest event when he began: the same reason given again since then is a repeated form."""
    with at_table(user, fight) as table:
        if seen is not None and fight.posts.filter(author=user, text=reason, last_event__gt=seen).exists():
            raise refusal("stale")
        return _as_referee(table, Impose(effects), reason, injury_names)


def end_fight(*, user: User, fight: Fight, winner: str | None, reason: str) -> Post:
    with at_table(user, fight) as table:
        return _as_referee(table, End(winner), reason)


def _as_referee(table: Table, command: Intervention, reason: str, names: Sequence[str] = ()) -> Post:
    post = table.rule(reason)
    if not (events := table.run(command)):
        raise ValidationError(_("That would change nothing."), code="no_change")
    name_injuries(post, events, names)
    carry_on(table)
    return post
