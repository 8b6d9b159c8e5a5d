"""A fight as its events leave it. Fighters are numbered from 0, in the order in which they were entered."""

from typing import Literal

from msgspec import Struct

from campaigns.rules.house_rules import HouseRules
from combat.engine.agenda import Task, Work
from combat.engine.decisions import Decision
from combat.engine.effects import Applies
from warriors.rules.body import ARM_OF, HANDS, Hand, Injury, Location, severed_limbs, useless_limbs
from warriors.rules.equipment import Weapon
from warriors.rules.places import Place
from warriors.rules.sheet import Sheet
from warriors.rules.stunts import Stunt

DEFAULT_ROUNDS = 30
MAX_ROUNDS = 100
MAX_FIGHTERS = 12

Status = Literal["standing", "unconscious", "coma", "dead", "yielded", "removed", "arriving", "absent"]
WeaponState = Literal["ready", "dropped", "broken"]
HoldState = Literal["held", "immobilised", "choked"]
BlowSource = Literal["weapon", "punch", "brawl", "hurt", "choke", "throw", "blade", "spell"]
ArmourUse = Literal["whole", "half", "none"]
Ending = Literal["last_standing", "first_blood", "round_limit", "agreed", "referee"]
# The named parts of a number, such as (("defence", 51), ("armour", -5)).
Sum = tuple[tuple[str, int], ...]


class Terms(Struct, frozen=True):
    """With `stunts` off, the fight begins with an empty book."""

    round_limit: int | None = DEFAULT_ROUNDS
    first_blood: bool = False
    friendly: bool = False
    pin_yields: bool = True
    stunts: bool = True


class Entrant(Struct, frozen=True):
    """One who is `exempt` suffers nothing from the place. A `fixed` one rolls for no experience."""

    side: str
    sheet: Sheet
    style: str | None = None
    protection: int = 0
    surprised: bool = False
    exempt: bool = False
    fixed: bool = False


class Setup(Struct, frozen=True):
    """All that a fight pins when it begins. It is also the command that begins one."""

    entrants: tuple[Entrant, ...]
    rules: HouseRules
    terms: Terms = Terms()
    phrases: tuple[str, ...] = ()
    suggestions: bool = True
    stunts: tuple[Stunt, ...] = ()
    place: Place | None = None


class Carried(Struct, frozen=True):
    weapon: Weapon
    state: WeaponState
    armour_points: int


class Modifier(Struct, frozen=True):
    """If `once`, the next check that it fits spends it. Else it lasts through round `until`, or for good."""

    amount: int
    applies: Applies
    once: bool = False
    until: int | None = None


class Hold(Struct, frozen=True):
    """`part` is a location, or the hand whose weapon is held."""

    on: int
    part: Location | Hand
    state: HoldState = "held"
    trapped: bool = False


class Blow(Struct, frozen=True):
    """A blow that has reached the body, and whose damage is not dealt yet."""

    by: int
    on: int
    source: BlowSource
    location: Location
    critical: bool = False
    edged: bool = False
    armour: ArmourUse = "whole"
    absorbed: int = 0
    techniques: tuple[str, ...] = ()
    rolled: Sum = ()


class Fighter(Struct, frozen=True):
    id: int
    side: str
    sheet: Sheet
    full_hp: int
    full_fatigue: int
    hp: int
    fatigue: int
    main: Carried | None
    off: Carried | None
    protection: int
    style: str | None
    next_style: str | None
    status: Status = "standing"
    felled_by: int | None = None
    forfeited: bool = False
    # By location, each blow's damage, for those that did any.
    wounds: dict[Location, tuple[int, ...]] = {}
    injuries: tuple[Injury, ...] = ()
    bleeding: tuple[Location, ...] = ()
    prone: bool = False
    modifiers: tuple[Modifier, ...] = ()
    loses_action: bool = False
    attacked_with: Hand | None = None
    all_out: bool = False
    disadvantaged_until: int | None = None
    hold: Hold | None = None
    breaths: int = 0
    suffocating: bool = False
    rounds_immobilised: int = 0
    checked: tuple[str, ...] = ()
    # The foes whose blow last reached him, and who last made him bleed.
    struck_by: int | None = None
    bled_by: int | None = None
    # Added to his reactions until his next action begins.
    guard: int = 0
    surprised: bool = False

    @property
    def standing(self) -> bool:
        return self.status == "standing"

    @property
    def has_joined(self) -> bool:
        """False for a reinforcement who is still `arriving`, or is `absent` since his call was taken back."""
        return self.status not in ("arriving", "absent")

    @property
    def useless(self) -> frozenset[Location]:
        """Broken or severed limbs, from this fight or an earlier one."""
        hurts = self.sheet.injuries + self.injuries
        return useless_limbs(hurts) if hurts else frozenset()

    @property
    def severed(self) -> frozenset[Location]:
        return severed_limbs(self.sheet.injuries + self.injuries)

    def carried(self, hand: Hand) -> Carried | None:
        return self.main if hand == "main" else self.off

    def ready(self, hand: Hand) -> Weapon | None:
        carried = self.main if hand == "main" else self.off
        return carried.weapon if carried and carried.state == "ready" else None

    def can_drop(self, hand: Hand) -> bool:
        weapon = self.ready(hand)
        return bool(weapon and not weapon.natural)

    def empty_hands(self) -> list[Hand]:
        if (main := self.ready("main")) and (main.hands == 2 or main.natural):
            return []
        return [hand for hand in HANDS if not self.ready(hand) and ARM_OF[hand] not in self.useless]


class Verdict(Struct, frozen=True):
    winner: str | None
    ending: Ending


class State(Struct, frozen=True):
    """`seq` is the number of the latest event, counted from 1."""

    seq: int = 0
    setup: Setup = Setup((), HouseRules())
    fighters: tuple[Fighter, ...] = ()
    order: tuple[int, ...] = ()
    round: int = 0
    acted: tuple[int, ...] = ()
    early: tuple[int, ...] = ()
    blow: Blow | None = None
    first_blood: int | None = None
    attack_rolled: bool = False
    draw_offers: tuple[int, ...] = ()
    decision: Decision | None = None
    agenda: tuple[Task, ...] = ()
    verdict: Verdict | None = None
    closed: bool = False

    @property
    def rules(self) -> HouseRules:
        return self.setup.rules

    @property
    def work(self) -> Work | None:
        """What the open decision is about."""
        return self.agenda[-1].work if self.agenda else None

    def place_for(self, who: int) -> Place | None:
        place = self.setup.place
        return place if place and not self.setup.entrants[who].exempt else None

    def holders_of(self, who: int) -> list[tuple[int, Hold]]:
        if not self.setup.rules.martial_arts:
            return []
        return [(other.id, other.hold) for other in self.fighters if other.hold and other.hold.on == who]

    def pinned(self, who: int, how: HoldState) -> bool:
        return self.setup.rules.martial_arts and any(hold.state == how for _, hold in self.holders_of(who))
