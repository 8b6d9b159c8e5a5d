"""One command being carried out: the state so far, the events so far, and the work still to do."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Any

from msgspec import Struct

from combat.engine import events as ev
from combat.engine.agenda import Task, Work
from combat.engine.decisions import Answer, DecisionKind, Option
from combat.engine.dice import Dice, Die
from combat.engine.evolve import evolve
from combat.engine.state import Fighter, State

FIRST_STEP = ""


class Done(Enum):
    """What a step returns to skip the rest of its work."""

    DONE = "done"


DONE = Done.DONE


class Ask(Struct, frozen=True):
    """With no `default`, the first option is."""

    kind: DecisionKind
    who: int | None
    options: tuple[Option, ...]
    default: Option | None = None

    @classmethod
    def among(cls, kind: DecisionKind, who: int | None, answers: Iterable[str]) -> "Ask":
        return cls(kind, who, tuple(map(Option, answers)))


class Play:
    def __init__(self, state: State, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self.events: list[ev.Event] = []
        self.agenda = list(state.agenda)

    def __getitem__(self, who: int) -> Fighter:
        return self.state.fighters[who]

    def emit(self, event: ev.Event) -> None:
        self.events.append(event)
        self.state = evolve(self.state, event)

    def roll(self, who: int, purpose: str, sides: Iterable[int]) -> tuple[Die, ...]:
        return tuple(self.dice.roll(who, purpose, each) for each in sides)

    def start(self, *works: Work) -> None:
        """Do these in order, before the next step of the work in hand."""
        for work in reversed(works):
            self.agenda.append(Task(work, FIRST_STEP))

    def standing(self, *fighters: int) -> bool:
        return all(self[who].standing for who in fighters)


@dataclass(frozen=True)
class Question:
    """A step that may pause. `ask` changes nothing, and returns None when there is nothing to ask.

    `check` refuses a bad payload before anything is recorded.
    """

    ask: Callable[[State, Any], Ask | None]
    answer: Callable[[Play, Any, Answer], Work | Done | None]
    check: Callable[[State, Any, Answer], None] | None = None


# A step returns its work as it now stands, or None if that is unchanged.
Step = Callable[[Play, Any], Work | Done | None] | Question
Steps = dict[str, Step]
