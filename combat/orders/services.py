"""Saving standing orders and queued actions, and the worker's sweep that plays them."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.access.locks import yielding_to_requests
from campaigns.accounts.models import User
from campaigns.limits.checks import check_among, check_range
from combat.engine import stunts
from combat.engine.decisions import Option
from combat.engine.state import State
from combat.models import Combatant, Fight, Post
from combat.policies.standing_orders import (
    CONDITIONS,
    MAX_ORDER_AMOUNT,
    MAX_ORDERS,
    ON_ATTACK,
    ON_TURN,
    TAKE_STUNTS,
    Order,
    QueuedAction,
    queueable,
    with_sensible_turns,
)
from combat.services.checks import own_combatant
from combat.services.locked_fight import LockedFight
from combat.services.pipeline import change_fight
from combat.services.refusals import refusal
from combat.services.secrets import words_in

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


@dataclass(frozen=True)
class NextTurn:
    """An action to queue, or with no `option` only words. `seen` is the latest event when it was chosen."""

    option: Option | None
    text: str = ""
    seen: int | None = None


def leave_orders(
    *, user: User, fight: Fight, fighter: int, orders: Sequence[Order] | None, turn: NextTurn | None
) -> None:
    """Replace a fighter's orders, his queued turn or both. Both are saved before either is played."""
    check_orders(orders or ())
    with change_fight(user, fight) as locked:
        combatant = _own_standing_fighter(locked, fighter)
        if orders is not None:
            for order in orders:
                _require_in_book(locked.state, order.stunt)
            combatant.orders = msgspec.to_builtins(list(orders))
        if turn:
            _queue(locked, combatant, turn)
        combatant.save(update_fields=["orders", "queued", "queued_text", "queued_readers"])
        _apply_at_once(locked, fighter)


def give_orders(*, user: User, fight: Fight, fighter: int, orders: Sequence[Order]) -> None:
    leave_orders(user=user, fight=fight, fighter=fighter, orders=orders, turn=None)


def queue_action(
    *, user: User, fight: Fight, fighter: int, option: Option | None, text: str = "", seen: int | None = None
) -> None:
    leave_orders(user=user, fight=fight, fighter=fighter, orders=None, turn=NextTurn(option, text, seen))


def fight_sensibly(*, user: User, fight: Fight, fighter: int, wanted: bool = True) -> None:
    """Leave the warrior's turns to the best choice, or take them back. Other orders stay as they are."""
    with change_fight(user, fight) as locked:
        combatant = _own_standing_fighter(locked, fighter)
        orders = with_sensible_turns(combatant.standing_orders, wanted)
        if len(orders) > MAX_ORDERS:
            raise ValidationError(_("There is no room for another order. Take one back first."), code="full")
        combatant.orders = msgspec.to_builtins(orders)
        combatant.save(update_fields=["orders"])
        _apply_at_once(locked, fighter)


def _require_in_book(state: State, stunt: str | None) -> None:
    if stunt is not None and all(one.key != stunt for one in state.setup.stunts):
        raise refusal("unknown_stunt")


def check_orders(orders: Sequence[Order]) -> None:
    known = all(order.when in CONDITIONS and order.then in (*ON_TURN, *ON_ATTACK) for order in orders)
    if not known or len(orders) > MAX_ORDERS:
        raise ValidationError(_("Those orders cannot be followed."), code="bad_orders")
    for order in orders:
        check_range("amount", order.amount, 0, MAX_ORDER_AMOUNT)
        if order.when == "great_attack":
            check_among("then", order.then, ON_ATTACK)
        if order.stunt is not None:
            check_among("then", order.then, TAKE_STUNTS)


def _queue(locked: LockedFight, combatant: Combatant, turn: NextTurn) -> None:
    words = words_in(locked.part, turn.text)
    acted = locked.fight.posts.filter(combatant=combatant, voice=Post.Voice.PLAYER, act="", text=words.text)
    if turn.option and turn.seen is not None and acted.filter(last_event__gt=turn.seen).exists():
        message = _("You have played a turn like this since you opened the page. Reload it to queue another.")
        raise ValidationError(message, code="stale")
    if turn.option:
        _require_in_book(locked.state, turn.option.stunt)
        if not stunts.is_legal(locked.state, turn.option, tuple(queueable(locked.state, combatant.number))):
            raise refusal("illegal")
    queued = QueuedAction.of(locked.state, combatant.number, turn.option) if turn.option else None
    combatant.queued, combatant.queued_text = msgspec.to_builtins(queued), turn.text
    combatant.queued_readers = words.secret_readers or None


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
