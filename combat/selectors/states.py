"""Loads a fight's state and events. The snapshot is only a cache, which the events can rebuild."""

from typing import Any

import msgspec

from combat.engine import agenda, evolve
from combat.engine.events import Event, Undone, decode
from combat.engine.state import State
from combat.models import Fight

# The number of the snapshots' format. Raise it when `State` or `evolve` changes what a snapshot has: a test
# fails until you do. A snapshot with another number is rebuilt from the events.
SNAPSHOT_VERSION = "4"

_DECODER = msgspec.json.Decoder(State)


def events_of(fight: Fight) -> list[Event]:
    return [decode(data) for data in fight.events.order_by("sequence").values_list("data", flat=True)]


def events_in_force(fight: Fight) -> list[tuple[int, Event]]:
    """The events that no undo has voided, each with its number."""
    events, in_force = events_of(fight), []
    number = len(events)
    while number:
        event = events[number - 1]
        in_force.append((number, event))
        number = event.to if isinstance(event, Undone) else number - 1
    return in_force[::-1]


def denormalised_columns(state: State) -> dict[str, Any]:
    """The values of the fight's columns that are copied from its state."""
    status = Fight.Status
    return {
        "status": status.CLOSED if state.closed else status.OVER if state.verdict else status.LIVE,
        "round": state.round,
        "winner": (state.verdict and state.verdict.winner) or "",
    }


def combatant_columns(state: State, who: int) -> dict[str, Any]:
    """The values of a combatant's columns that a reinforcement's call, or its undoing, may change."""
    fighter = state.fighters[who]
    absent = not fighter.has_joined and (fighter.status == "absent" or bool(state.verdict))
    return {"side": fighter.side, "exempt": state.setup.entrants[who].exempt, "absent": absent}


def question_in(state: State) -> str:
    """The open decision's kind, or for a ruling, the ruling's."""
    decision, work = state.decision, state.work
    if isinstance(work, agenda.Ruling):
        return work.kind
    if isinstance(work, agenda.ComplexAction) and decision and decision.who is None:
        return "complex_action"
    return decision.kind if decision else ""


def snapshot_columns(state: State) -> dict[str, str]:
    return {"snapshot": msgspec.json.encode(state).decode(), "snapshot_version": SNAPSHOT_VERSION}


def snapshot_of(fight: Fight) -> State | None:
    """The state stored in the fight's row. None if it is missing, damaged or in another format."""
    if fight.status in (*Fight.UNBEGUN, Fight.Status.CANCELLED):
        return State()
    if fight.snapshot_version != SNAPSHOT_VERSION:
        return None
    try:
        return _DECODER.decode(fight.snapshot)
    except msgspec.DecodeError:
        return None


def rebuilt_state(fight: Fight) -> State:
    return evolve.replay(events_of(fight))


def state_of(fight: Fight) -> State:
    return snapshot_of(fight) or rebuilt_state(fight)
