"""Work under way, as data, so that a fight can stop between any two steps and resume days later.

Tags, fields and step names are stored in events: add to them, and never rename one.
"""

from typing import Literal

from msgspec import Struct

from combat.engine.decisions import Approval, Proposal, RulingKind
from combat.engine.effects import Effect
from warriors.rules.body import Hand, Location
from warriors.rules.checks import Grade

AttackKind = Literal["weapon", "punch", "brawl", "grapple"]
Result = Literal["avoided", "blocked", "partial", "reached"]


class Check(Struct, frozen=True):
    grade: Grade
    martial: bool = False
    skill: int = 0


class Outcome(Struct, frozen=True):
    """What a reaction made of an attack. `grade` is the blow's from here on."""

    result: Result
    grade: Grade
    absorbed: int = 0


class Turn(Struct, frozen=True, tag="turn"):
    who: int
    round: int
    early: bool = False


class ComplexAction(Struct, frozen=True, tag="complex_action"):
    who: int
    proposal: Proposal
    approval: Approval


class Exchange(Struct, frozen=True, tag="exchange"):
    """One attack, its reaction and all that follows. A counterblow starts with its `attack` made."""

    attacker: int
    defender: int
    kind: AttackKind
    hand: Hand | None = None
    approval: Approval | None = None
    mighty: bool = False
    counterblow: bool = False
    attack: Check | None = None
    technique: str | None = None
    reaction: str | None = None
    defence: Check | None = None
    defence_technique: str | None = None
    outcome: Outcome | None = None
    location: Location | None = None
    damage: int = 0

    @property
    def skill(self) -> str:
        """What the attacker checks."""
        return "attack" if self.hand else self.kind


class Ruling(Struct, frozen=True, tag="ruling"):
    """`who` fumbled, earned the advantage, was wounded or parried. `hand` is the weapon at stake."""

    kind: RulingKind
    who: int
    foe: int | None = None
    hand: Hand | None = None
    location: Location | None = None
    check: Grade | None = None
    parried: bool = False
    severs: bool = False
    tied: tuple[int, ...] = ()
    suggestion: tuple[Effect, ...] = ()


class Wrestle(Struct, frozen=True, tag="wrestle"):
    """A Grapple check with no reaction: a follow-up on `foe`, or breaking free of him."""

    who: int
    foe: int
    do: str
    check: Check | None = None
    technique: str | None = None


class Spell(Struct, frozen=True, tag="spell"):
    caster: int
    target: int
    approval: Approval


class Closing(Struct, frozen=True, tag="closing"):
    pass


Work = Turn | ComplexAction | Exchange | Ruling | Wrestle | Spell | Closing


class Task(Struct, frozen=True):
    """`at` names the next step of its work."""

    work: Work
    at: str
