"""The types that narration shares: a line of a card, and the context in which an event is described."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Literal, TypeVar

from combat.engine.events import Event
from combat.narration.cast import Participants

Tone = Literal["plain", "harm", "good", "ruling", "martial", "round", "verdict"]
EventType = TypeVar("EventType", bound=Event)


class Weight(IntEnum):
    """A line's priority as the headline of its card."""

    ASIDE = 0
    DETAIL = 1
    CHANGE = 2
    ATTEMPT = 3
    THREAT = 4
    OUTCOME = 5
    WOUND = 6
    FALL = 7


@dataclass(frozen=True)
class CardLine:
    """One sentence of a card.

    One that is not `listed` can only be the headline, since the dice beside it say as much.
    `folded` is procedure, which goes with the sums.
    """

    text: str
    weight: Weight = Weight.CHANGE
    tone: Tone = "plain"
    note: str = ""
    listed: bool = True
    folded: str = ""


@dataclass(frozen=True)
class EventContext:
    """What describing an event needs: the participants, and the same post's other events."""

    cast: Participants
    before: Sequence[Event]
    after: Sequence[Event] = ()

    def latest(self, kind: type[EventType]) -> EventType | None:
        return next((event for event in reversed(self.before) if isinstance(event, kind)), None)

    def words(self, who: int, foe: int | None = None, **more: object) -> dict[str, object]:
        return {"who": self.cast.names[who], "foe": "" if foe is None else self.cast.names[foe], **more}


Narrators = dict[type[Event], Callable[[EventContext, Any], CardLine | None]]
