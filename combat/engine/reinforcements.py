"""Fighters who are called to a fight under way, and join it when the next round begins."""

from msgspec import Struct

from combat.engine import events as ev
from combat.engine import harm
from combat.engine.decisions import Refusal
from combat.engine.play import Play
from combat.engine.state import MAX_FIGHTERS, Entrant
from warriors.rules.sheet import fatigue_points, hit_points, initiative


class Reinforce(Struct, frozen=True):
    """`who` is the next free id, or that of an absent fighter who is called again."""

    who: int
    entrant: Entrant


def call(play: Play, command: Reinforce) -> None:
    state, who, entrant = play.state, command.who, command.entrant
    if state.verdict or not state.fighters:
        raise Refusal("over")
    present = [one for one in state.fighters if one.status != "absent"]
    is_free = 0 <= who <= len(state.fighters) and all(one.id != who for one in present)
    if not is_free or all(one.side != entrant.side for one in present):
        raise Refusal("illegal")
    if len(present) >= MAX_FIGHTERS:
        raise Refusal("full")
    numbers = entrant.sheet.characteristics
    play.emit(
        ev.ReinforcementCalled(who, entrant, (hit_points(numbers), fatigue_points(numbers, state.rules)))
    )


def join(play: Play) -> None:
    """Each who is arriving goes after the last fighter whose initiative is at least his own."""
    for fighter in play.state.fighters:
        if fighter.status != "arriving":
            continue
        order, speed = play.state.order, initiative(fighter.sheet)
        place = max((n for n, who in enumerate(order, 1) if initiative(play[who].sheet) >= speed), default=0)
        order = (*order[:place], fighter.id, *order[place:])
        play.emit(ev.Joined(fighter.id))
        play.emit(ev.OrderSet(order, tuple(initiative(play[who].sheet) for who in order)))
        harm.update_status(play, fighter.id)
