"""What happened in a fight. Events hold results and ids, never prose, and are wholly public.

They are stored under their class's name. Add kinds, and fields with defaults; never rename or remove one.
"""

from typing import Literal, Union

import msgspec
from msgspec import Struct

from combat.engine.agenda import AttackKind, Outcome, Ruling, Task
from combat.engine.decisions import Approval, Decision, Option, Proposal, RulingKind
from combat.engine.dice import Die
from combat.engine.effects import Effect
from combat.engine.state import (
    Blow,
    Entrant,
    Hold,
    HoldState,
    Modifier,
    Setup,
    Status,
    Sum,
    Verdict,
    WeaponState,
)
from warriors.rules.body import Hand, Injury, Location
from warriors.rules.checks import Grade
from warriors.rules.experience import Trial

FORMAT_VERSION = 1

Purpose = Literal["attack", "reaction", "landing"]
HpCause = Literal["ruling", "bleeding", "asphyxia"]


class Event(Struct, frozen=True, tag=True):
    pass


class FightBegan(Event, frozen=True):
    """`points` has each fighter's full hit points and fatigue points."""

    version: int
    setup: Setup
    points: tuple[tuple[int, int], ...]


class OrderSet(Event, frozen=True):
    order: tuple[int, ...]
    initiative: tuple[int, ...] = ()


class Asked(Event, frozen=True):
    """It carries the work under way, the innermost last."""

    decision: Decision
    agenda: tuple[Task, ...]


class Answered(Event, frozen=True):
    decision: int
    option: Option


class RoundBegan(Event, frozen=True):
    round: int
    early: tuple[int, ...] = ()


class RoundEnded(Event, frozen=True):
    """Each of the `tired` lost a fatigue point, and each of the `drained` lost `drain` more to the place."""

    round: int
    tired: tuple[int, ...]
    drained: tuple[int, ...] = ()
    drain: int = 0


class ReinforcementCalled(Event, frozen=True):
    """He will join when the next round begins. `points` are his full hit points and fatigue points."""

    who: int
    entrant: Entrant
    points: tuple[int, int]


class Joined(Event, frozen=True):
    who: int


class Acted(Event, frozen=True):
    who: int
    action: Option
    lost: bool = False


class GuardChanged(Event, frozen=True):
    who: int
    guard: int


class Waited(Event, frozen=True):
    who: int


class Proposed(Event, frozen=True):
    who: int
    proposal: Proposal
    suggestion: Approval


class ProposalRuled(Event, frozen=True):
    """With no `approval`, it was refused."""

    who: int
    approval: Approval | None


class Withdrew(Event, frozen=True):
    who: int


class Attacked(Event, frozen=True):
    """`round` is 0 in the events of the first release."""

    who: int
    target: int
    kind: AttackKind
    hand: Hand | None
    counterblow: bool = False
    round: int = 0
    stunt: str | None = None


class Checked(Event, frozen=True):
    """`spent` are the places, among his modifiers, of those that this check used up."""

    who: int
    purpose: Purpose
    action: str
    sum: Sum
    skill: int
    die: Die
    grade: Grade
    martial: bool = False
    spent: tuple[int, ...] = ()


class Tested(Event, frozen=True):
    """A d100 with no grades, that passes on `chance` or less."""

    who: int
    purpose: Literal["resistance", "landing", "breath"]
    sum: Sum
    chance: int
    die: Die
    passed: bool


class Resolved(Event, frozen=True):
    attacker: int
    defender: int
    reaction: str | None
    outcome: Outcome


class LocationRolled(Event, frozen=True):
    who: int
    die: Die
    location: Location


class BlowLanded(Event, frozen=True):
    blow: Blow
    dice: tuple[Die, ...]


class BlowChanged(Event, frozen=True):
    extra: int = 0
    ignores_armour: bool = False


class DamageDealt(Event, frozen=True):
    blow: Blow
    sum: Sum
    damage: int
    hp: int


class HpChanged(Event, frozen=True):
    who: int
    cause: HpCause
    change: int
    hp: int
    dice: tuple[Die, ...] = ()


class StatusChanged(Event, frozen=True):
    who: int
    status: Status
    by: int | None = None


class WeaponChanged(Event, frozen=True):
    who: int
    hand: Hand
    state: WeaponState
    armour_points: int
    worn: bool = False


class RulingRaised(Event, frozen=True):
    ruling: Ruling
    dice: tuple[Die, ...]


class Ruled(Event, frozen=True):
    """`effects` are those that the referee chose in place of the suggestion."""

    kind: RulingKind
    who: int
    answer: str
    effects: tuple[Effect, ...] = ()


class ModifierGained(Event, frozen=True):
    who: int
    modifier: Modifier


class FatigueChanged(Event, frozen=True):
    who: int
    change: int


class ProneChanged(Event, frozen=True):
    who: int
    prone: bool


class BleedingChanged(Event, frozen=True):
    """`by` is the foe who opened the latest wound."""

    who: int
    locations: tuple[Location, ...]
    by: int | None = None


class ProtectionSet(Event, frozen=True):
    who: int
    points: int


class ActionLost(Event, frozen=True):
    who: int


class Injured(Event, frozen=True):
    who: int
    injury: Injury


class TechniqueUsed(Event, frozen=True):
    who: int
    style: str
    technique: str


class TechniqueLost(Event, frozen=True):
    who: int
    technique: str


class StyleDeclared(Event, frozen=True):
    who: int
    style: str | None


class HoldTaken(Event, frozen=True):
    who: int
    hold: Hold


class HoldChanged(Event, frozen=True):
    who: int
    on: int
    state: HoldState


class HoldEnded(Event, frozen=True):
    who: int
    on: int
    how: Literal["released", "escaped", "lost"]


class Trapped(Event, frozen=True):
    who: int
    holder: int


class Thrown(Event, frozen=True):
    who: int
    by: int


class Outmanoeuvred(Event, frozen=True):
    """He is disadvantaged through round `until`; with none, his martial check spared him."""

    who: int
    by: int
    until: int | None


class SpellAvoided(Event, frozen=True):
    who: int


class DrawOffered(Event, frozen=True):
    who: int


class Forfeited(Event, frozen=True):
    who: int


class Undone(Event, frozen=True):
    """The fight stands again as it did after event `to`. The events since then stay, and are void."""

    to: int


class FightEnded(Event, frozen=True):
    verdict: Verdict


class ExperienceRolled(Event, frozen=True):
    who: int
    trial: Trial
    dice: tuple[Die, ...]
    gain: int


class FightClosed(Event, frozen=True):
    pass


_KINDS = Event.__subclasses__()
_DECODER = msgspec.json.Decoder(Union[tuple(_KINDS)])  # noqa: UP007


def encode(event: Event) -> str:
    return msgspec.json.encode(event).decode()


def decode(stored: str | bytes) -> Event:
    event: Event = _DECODER.decode(stored)
    return event
