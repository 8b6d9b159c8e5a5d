"""The one shape of every pause, and the commands that move a fight on."""

from typing import Literal

from msgspec import Struct

from combat.engine.effects import Effect
from warriors.rules.body import Hand, Location

DecisionKind = Literal[
    "turn", "go_ahead", "reaction", "ruling", "close", "technique", "follow_up", "keep_hold", "grab", "excess"
]
RulingKind = Literal[
    "initiative_tie",
    "fumble",
    "minor_advantage",
    "major_advantage",
    "defence_advantage",
    "partial_parry",
    "grave_wound",
    "maiming",
    "complex_action",
]
RefusalCode = Literal[
    "stale",
    "illegal",
    "bad_effect",
    "bad_proposal",
    "bad_approval",
    "over",
    "not_standing",
    "unknown_style",
    "unknown_stunt",
    "full",
]


class Refusal(Exception):
    """Raised before any die is rolled."""

    def __init__(self, code: RefusalCode) -> None:
        super().__init__(code)
        self.code = code


class Option(Struct, frozen=True, omit_defaults=True):
    do: str
    target: int | None = None
    hand: Hand | None = None
    stunt: str | None = None

    @property
    def key(self) -> str:
        return ":".join(
            str(part) for part in (self.do, self.target, self.hand, self.stunt) if part is not None
        )


class Proposal(Struct, frozen=True):
    """A complex action: the simple one that it builds on, and what else it attempts."""

    action: Option
    aim: Location | None = None
    charge: bool = False
    trip: bool = False
    disarm: bool = False
    other: bool = False


class Approval(Struct, frozen=True):
    """A complex action's terms. `effects` follow if it reaches the body; a `harmless` one deals no blow.

    `reaction` is added to the defender's reaction, and `guard` to the attacker's until his next action.
    `stunt` is the key of the stunt that these terms came from.
    """

    modifier: int = 0
    aim: Location | None = None
    harmless: bool = False
    spell: str | None = None
    effects: tuple[Effect, ...] = ()
    reaction: int = 0
    guard: int = 0
    stunt: str | None = None


class Decision(Struct, frozen=True):
    """`id` is the number of the event that asked it. With no `who`, the referee answers."""

    id: int
    kind: DecisionKind
    who: int | None
    options: tuple[Option, ...]
    default: Option


class Answer(Struct, frozen=True):
    decision: int
    option: Option
    effects: tuple[Effect, ...] = ()
    proposal: Proposal | None = None
    approval: Approval | None = None


class Impose(Struct, frozen=True):
    effects: tuple[Effect, ...]


class Forfeit(Struct, frozen=True):
    """He leaves the fight, and it does his sheet no harm."""

    who: int


class OfferDraw(Struct, frozen=True):
    who: int


class End(Struct, frozen=True):
    winner: str | None = None


class DeclareStyle(Struct, frozen=True):
    who: int
    style: str | None


# These quote no decision, and may come at any moment.
Intervention = Impose | Forfeit | OfferDraw | End | DeclareStyle
