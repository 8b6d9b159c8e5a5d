"""Evaluates standing orders: "if … then …" rules, tried from the top. It uses no database."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from combat.engine import options, stunts
from combat.engine.agenda import Exchange
from combat.engine.checking import PARRY_HAND
from combat.engine.decisions import Option
from combat.engine.state import Fighter, State
from combat.policies.manners import MANNERS
from warriors.rules.checks import SPECIAL_OR_BETTER

MAX_ORDERS = 8
MAX_ORDER_AMOUNT = 999
ALWAYS = "always"
WAIT = Option("wait")
COUNTED = ("hp_at_most", "foe_hp_at_most", "round_at_least")
# What an order can say on a turn, with the actions that would carry it out.
ON_TURN: dict[str, tuple[str, ...]] = {
    "attack_weakest": ("attack", "brawl"),
    "attack_first": ("attack", "brawl"),
    **{do: (do,) for do in ("stand_up", "pick_up", "bind_wounds", "pass", "yield")},
    **{do: (do,) for do in ("brawl", "flurry", "mighty_blow", "grapple", "break_free", *options.FOLLOW_UPS)},
    **{manner: () for manner in MANNERS if manner != "plain"},
    "usual": (),
    "ask_turn": (),
}
TAKE_STUNTS = ("attack_weakest", "attack_first")
ON_ATTACK = ("reflex", "dodge", "parry_main", "parry_off", "parry_brawl", "parry_grapple", "ask_reaction")


class Order(Struct, frozen=True):
    """One "if … then …" rule. `amount` is read only by the conditions in `COUNTED`.

    One of `TAKE_STUNTS` may name a `stunt`.
    """

    when: str
    then: str
    amount: int = 0
    stunt: str | None = None


class QueuedAction(Struct, frozen=True):
    """An action chosen ahead of its turn.

    A blow queued with a weapon is `armed`: once that hand is empty, the same option is a punch.
    """

    option: Option
    armed: bool

    @classmethod
    def of(cls, state: State, who: int, option: Option) -> "QueuedAction":
        return cls(option, bool(option.hand and state.fighters[who].ready(option.hand)))


class OrderOutcome(NamedTuple):
    """What a fighter's orders say about a turn.

    With no `option` the player is asked; `failed` is then what could not be done, if anything.
    """

    option: Option | None
    failed: Order | Option | None = None


def _foes(state: State, fighter: Fighter) -> list[Fighter]:
    return [state.fighters[foe] for foe in options.foes(state, fighter.id)]


def _great_attack(state: State, fighter: Fighter, amount: int) -> bool:
    it = state.work
    return isinstance(it, Exchange) and bool(it.attack and it.attack.grade in SPECIAL_OR_BETTER)


CONDITIONS: dict[str, Callable[[State, Fighter, int], bool]] = {
    ALWAYS: lambda state, me, n: True,
    "hp_at_most": lambda state, me, n: me.hp <= n,
    "foe_hp_at_most": lambda state, me, n: any(foe.hp <= n for foe in _foes(state, me)),
    "round_at_least": lambda state, me, n: state.round >= n,
    "prone": lambda state, me, n: me.prone,
    "disarmed": lambda state, me, n: any(one and one.state == "dropped" for one in (me.main, me.off)),
    "bleeding": lambda state, me, n: bool(me.bleeding),
    "great_attack": _great_attack,
    "holding": lambda state, me, n: bool(me.hold),
    "held": lambda state, me, n: bool(state.holders_of(me.id)),
}


HOUSE = (Order(ALWAYS, "usual"), Order(ALWAYS, "reflex"))


SENSIBLY = Order(ALWAYS, "best")


def _settles_every_turn(order: Order) -> bool:
    return order.when == ALWAYS and order.then in ON_TURN


def fights_sensibly(orders: Iterable[Order]) -> bool:
    """True if the best choice takes every turn that no condition claims."""
    return next((order.then for order in orders if _settles_every_turn(order)), None) == SENSIBLY.then


def with_sensible_turns(orders: Iterable[Order], wanted: bool) -> list[Order]:
    """Orders with a condition, and those for reactions, stay and come first."""
    if wanted:
        return [*(order for order in orders if not _settles_every_turn(order)), SENSIBLY]
    return [order for order in orders if (order.when, order.then) != (ALWAYS, SENSIBLY.then)]


def of_house(manner: str) -> tuple[Order, ...]:
    return HOUSE if manner == "plain" else (Order(ALWAYS, manner), *HOUSE)


def first_matching(state: State, who: int, orders: Iterable[Order], thens: Container[str]) -> Order | None:
    """The first order among `thens` whose condition is true."""
    fighter = state.fighters[who]
    return next((o for o in orders if o.then in thens and CONDITIONS[o.when](state, fighter, o.amount)), None)


def evaluate(
    state: State, orders: Iterable[Order], queued: QueuedAction | None = None
) -> OrderOutcome | None:
    """What a queued action, or else the orders, say about the open turn. None if nothing applies."""
    decision = state.decision
    if not decision or decision.who is None or decision.kind != "turn":
        return None
    if queued:
        as_meant = QueuedAction.of(state, decision.who, queued.option) == queued
        option = _first_legal(state, decision.options, [queued.option] if as_meant else [])
        return OrderOutcome(option, None if option else queued.option)
    if not (order := first_matching(state, decision.who, orders, ON_TURN)):
        return None
    if order.then in ("ask_turn", "usual"):
        return OrderOutcome(decision.default if order.then == "usual" else None)
    if order.then in MANNERS:
        return OrderOutcome(MANNERS[order.then](state))
    option = _first_legal(state, decision.options, _options_for(state, order, decision.options))
    return OrderOutcome(option, None if option else order)


def on_missed_turn(state: State, orders: Iterable[Order]) -> Option | None:
    """What the clock plays for a fighter whose orders name a manner, though his turn came back to him."""
    decision = state.decision
    if not decision or decision.who is None or decision.kind != "turn":
        return None
    order = first_matching(state, decision.who, orders, MANNERS)
    return MANNERS[order.then](state) if order else None


def _options_for(state: State, order: Order, legal: Sequence[Option]) -> list[Option]:
    ways = [option for option in legal if option.do in ON_TURN[order.then]]
    if order.then != "attack_first":
        ways.sort(key=lambda option: 0 if option.target is None else state.fighters[option.target].hp)
    return [replace(option, stunt=order.stunt) for option in ways]


def _first_legal(state: State, legal: tuple[Option, ...], wanted: Iterable[Option]) -> Option | None:
    """The first wanted option that is legal.

    A grappler whose early turn allows none waits for his usual one.
    """
    return next((option for option in (*wanted, WAIT) if stunts.is_legal(state, option, legal)), None)


def queueable(state: State, who: int) -> list[Option]:
    """The actions that the fighter could take if it were his turn now."""
    return [option for option in options.actions(state, who) if option.do not in ("propose", "release")]


def obstacle_to(state: State, who: int, reaction: str) -> str:
    """Why the fighter cannot make that parry: a key of `narration.orders.OBSTACLES`."""
    if not (hand := PARRY_HAND.get(reaction)):
        return "no_hand"
    carried = state.fighters[who].carried(hand)
    return "no_weapon" if not carried else "held" if carried.state == "ready" else carried.state
