"""Saving standing orders and queued actions, and the worker's sweep that plays them."""

import logging
from collections.abc import Sequence

import msgspec
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.access.locks import yielding_to_requests
from campaigns.accounts.models import User
from campaigns.limits.checks import check_among, check_range
from campaigns.prose.fields import check_prose
from combat.engine.decisions import Option
from combat.models import Combatant, Fight, Post
from combat.policies.standing_orders import (
    CONDITIONS,
    MAX_ORDER_AMOUNT,
    MAX_ORDERS,
    ON_ATTACK,
    ON_TURN,
    Order,
    QueuedAction,
    queueable,
)
from combat.services.checks import own_combatant
from combat.services.locked_fight import LockedFight
from combat.services.pipeline import change_fight
from combat.services.refusals import refusal

FIGHTS_A_SWEEP = 20

logger = logging.getLogger(__name__)


def _own_standing_fighter(locked: LockedFight, fighter: int) -> Combatant:
    combatant = own_combatant(locked.part, fighter)
    if locked.fight.status != Fight.Status.LIVE:
        raise refusal("over")
    if not locked.state.fighters[fighter].standing:
        raise refusal("not_standing")
    return combatant


def _apply_at_once(locked: LockedFight, fighter: int) -> None:
    """Let the new orders answer the open decision, if it is this fighter's turn."""
    if (decision := locked.state.decision) and decision.who == fighter and decision.kind == "turn":
        locked.allow_automatic_answer()


def give_orders(*, user: User, fight: Fight, fighter: int, orders: Sequence[Order]) -> None:
    """Replace a fighter's standing orders."""
    known = all(order.when in CONDITIONS and order.then in (*ON_TURN, *ON_ATTACK) for order in orders)
    if not known or len(orders) > MAX_ORDERS:
        raise ValidationError(_("Those orders cannot be followed."), code="bad_orders")
    for order in orders:
        check_range("amount", order.amount, 0, MAX_ORDER_AMOUNT)
        if order.when == "great_attack":
            check_among("then", order.then, ON_ATTACK)
    with change_fight(user, fight) as locked:
        combatant = _own_standing_fighter(locked, fighter)
        combatant.orders = msgspec.to_builtins(list(orders))
        combatant.save(update_fields=["orders"])
        _apply_at_once(locked, fighter)


def queue_action(
    *, user: User, fight: Fight, fighter: int, option: Option | None, text: str = "", seen: int | None = None
) -> None:
    """Queue a fighter's next action, or with no `option`, clear it.

    `seen` is the latest event when the player chose.
    """
    with change_fight(user, fight) as locked:
        combatant = _own_standing_fighter(locked, fighter)
        check_prose(text)
        acted = fight.posts.filter(combatant=combatant, voice=Post.Voice.PLAYER, act="", text=text)
        if option and seen is not None and acted.filter(last_event__gt=seen).exists():
            raise refusal("stale")
        if option and option not in queueable(locked.state, fighter):
            raise refusal("illegal")
        queued = QueuedAction.of(locked.state, fighter, option) if option else None
        combatant.queued, combatant.queued_text = msgspec.to_builtins(queued), text
        combatant.save(update_fields=["queued", "queued_text"])
        _apply_at_once(locked, fighter)


def play_unattended() -> None:
    """Play the fights that standing orders can continue, a turn per fighter at a time, until none is left."""
    waiting = Fight.objects.filter(unattended=True, pause=None, dispute=None, campaign__archived=False)
    failed: list[int] = []
    while fights := list(waiting.exclude(pk__in=failed).order_by("updated")[:FIGHTS_A_SWEEP]):
        for fight in fights:
            try:
                with yielding_to_requests(), change_fight(None, fight) as locked:
                    if fight.unattended:
                        locked.allow_automatic_answer()
            except Exception:
                logger.exception("Fight %s could not go on by its orders", fight.pk)
                failed.append(fight.pk)
