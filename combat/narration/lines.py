"""What one event has to say, and the little of its post that it may look back on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Literal, TypeVar

from combat.engine.events import Event
from combat.narration.cast import Cast

Tone = Literal["plain", "harm", "good", "ruling", "martial", "round", "verdict"]
Kind = TypeVar("Kind", bound=Event)


class Weight(IntEnum):
    """How good an opening sentence a line makes."""

    ASIDE = 0
    DETAIL = 1
    CHANGE = 2
    ATTEMPT = 3
    THREAT = 4
    OUTCOME = 5
    WOUND = 6
    FALL = 7


@dataclass(frozen=True)
class Line:
    """One that is not `listed` is there only to open the card: the dice beside it say as much."""

    text: str
    weight: Weight = Weight.CHANGE
    tone: Tone = "plain"
    note: str = ""
    listed: bool = True


@dataclass(frozen=True)
class Scene:
    """`before` are the events of the same post that came earlier."""

    cast: Cast
    before: Sequence[Event]

    def latest(self, kind: type[Kind]) -> Kind | None:
        return next((event for event in reversed(self.before) if isinstance(event, kind)), None)

    def words(self, who: int, foe: int | None = None, **more: object) -> dict[str, object]:
        return {"who": self.cast.names[who], "foe": "" if foe is None else self.cast.names[foe], **more}


Tellers = dict[type[Event], Callable[[Scene, Any], Line | None]]
