"""A fight's state. The snapshot is only a cache, and the events rebuild it."""

import hashlib
from pathlib import Path

import msgspec

from combat.engine import agenda, evolve, state
from combat.engine.events import Event, Undone, decode
from combat.engine.state import State
from combat.models import Fight

# Any change to what a state holds, or to how it is kept, outdates every snapshot.
SNAPSHOT_VERSION = hashlib.sha256(
    b"".join(Path(str(module.__file__)).read_bytes() for module in (agenda, evolve, state))
).hexdigest()

_DECODER = msgspec.json.Decoder(State)


def events_of(fight: Fight) -> list[Event]:
    return [decode(data) for data in fight.events.order_by("sequence").values_list("data", flat=True)]


def standing_events(fight: Fight) -> list[tuple[int, Event]]:
    """Those that no undo has voided, each with its number."""
    events, standing = events_of(fight), []
    number = len(events)
    while number:
        event = events[number - 1]
        standing.append((number, event))
        number = event.to if isinstance(event, Undone) else number - 1
    return standing[::-1]


def state_of(fight: Fight) -> State:
    if fight.status in (*Fight.UNBEGUN, Fight.Status.CANCELLED):
        return State()
    if fight.snapshot_version == SNAPSHOT_VERSION:
        try:
            return _DECODER.decode(fight.snapshot)
        except msgspec.DecodeError:
            pass
    return evolve.replay(events_of(fight))
