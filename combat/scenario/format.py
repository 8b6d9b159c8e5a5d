"""The structure of a scenario file, and the fight that it sets up."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from campaigns.rules.house_rules import HouseRules
from combat.engine.decisions import RulingKind
from combat.engine.effects import MAX_AMOUNT
from combat.engine.state import Entrant, Setup, Terms
from warriors.rules import dice
from warriors.rules.body import Characteristic, Hand, Location
from warriors.rules.equipment import STARTING_ARMOURS, Loadout, Weapon, WeaponKind
from warriors.rules.sheet import Sheet, damage_modifier
from warriors.rules.skills import Skill, starting_skills
from warriors.rules.stunts import STARTING_STUNTS, OnHit, Stunt
from warriors.rules.styles import STARTING_STYLES
from warriors.rules.words import Words

MAX_BYTES = 10_000_000

Count = Annotated[int, Meta(ge=0, le=1000)]
Number = Annotated[int, Meta(ge=-100_000, le=100_000)]
Term = Annotated[int, Meta(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
Purpose = Literal[
    "attack", "reaction", "location", "damage", "modifier", "resistance", "landing", "breath", "asphyxia"
]


class Unplayable(Exception):
    """A scenario that the rules do not allow to be played."""


class WeaponEntry(Struct, frozen=True):
    name: str
    attack: Number
    defence: Number
    damage: str
    initiative: Number
    armour_points: Count
    hands: Literal[1, 2]
    kind: WeaponKind

    def pinned(self) -> Weapon:
        dice.parse(self.damage)
        return Weapon(**{**msgspec.structs.asdict(self), "name": Words(self.name, self.name)})


class StuntEntry(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""
    description: str = ""
    modifier: Term = 0
    reaction: Term = 0
    guard: Term = 0
    damage: Term = 0
    ignore_armour: bool = False
    aim: Location | None = None
    on_hit: tuple[OnHit, ...] = ()
    harmless: bool = False

    def pinned(self, key: str) -> Stunt:
        if self.harmless and self.damage:
            raise Unplayable(f"the stunt {key!r} is harmless, so it cannot add damage")
        words = {"name": Words(self.name or key, ""), "description": Words(self.description, "")}
        return Stunt(key, **{**msgspec.structs.asdict(self), **words})


class FighterEntry(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    side: str
    strength: Count = field(name="str")
    con: Count
    siz: Count
    dex: Count
    intelligence: Count = field(name="int")
    per: Count
    app: Count
    attack: Number
    defence: Number
    main: WeaponEntry | None = None
    off: WeaponEntry | None = None
    armour: str | None = None
    magic_protection: Count = 0
    skills: dict[Skill, Count] = {}
    styles: tuple[str, ...] | None = None
    style: str | None = None
    plays: str = "plain"


class ScenarioChoices(Struct, frozen=True, forbid_unknown_fields=True):
    """One fighter's answers to the questions that a step raises."""

    reaction: str | None = None
    technique: str | None = None
    follow_up: str | None = None
    keep_hold: bool = False
    grab: str | None = None
    excess: str | None = None


class ScenarioStep(Struct, frozen=True, forbid_unknown_fields=True):
    """One turn, with the choices, rulings and dice that it needs."""

    by: str
    do: str
    target: str | None = None
    hand: Hand = "main"
    modifier: int = 0
    aim: Location | None = None
    damage: str | None = None
    declare_style: str | msgspec.UnsetType | None = msgspec.UNSET
    choices: dict[str, ScenarioChoices] = {}
    rulings: dict[RulingKind, list[dict[str, Any]]] = {}
    dice: dict[str, dict[Purpose, list[int]]] = {}
    stunt: str | None = None


class Matchup(Struct, frozen=True):
    """Fighters and house rules, without steps."""

    fighters: Annotated[list[FighterEntry], Meta(min_length=2)]
    house_rules: HouseRules = HouseRules()
    stunts: Literal["starting"] | dict[str, StuntEntry] = {}

    def book(self) -> tuple[Stunt, ...]:
        if isinstance(self.stunts, str):
            return tuple(STARTING_STUNTS.values())
        return tuple(entry.pinned(key) for key, entry in self.stunts.items())

    def setup(self) -> Setup:
        if len({fighter.name for fighter in self.fighters}) < len(self.fighters):
            raise Unplayable("two fighters have the same name")
        if any(up_to < 0 for up_to, _dice in self.house_rules.damage_modifiers.rows):
            raise Unplayable("a row of damage modifiers is for a STR+SIZ below 0")
        entrants = tuple(_entrant(fighter, self.house_rules) for fighter in self.fighters)
        terms = Terms(round_limit=None, pin_yields=False)
        return Setup(entrants, self.house_rules, terms, suggestions=False, stunts=self.book())


class Scenario(Matchup, frozen=True, kw_only=True):
    steps: list[ScenarioStep]
    title: str = ""
    expect: dict[str, Any] = {}


def _entrant(entry: FighterEntry, rules: HouseRules) -> Entrant:
    if entry.armour is not None and entry.armour not in STARTING_ARMOURS:
        raise Unplayable(f"{entry.name}: there is no armour {entry.armour!r}")
    loadout = Loadout(
        entry.main.pinned() if entry.main else None,
        entry.off.pinned() if entry.off else None,
        STARTING_ARMOURS[entry.armour] if entry.armour else None,
    )
    if loadout.faults():
        raise Unplayable(f"{entry.name}: a two-handed weapon is the main one, and leaves no hand free")
    known = entry.styles if entry.styles is not None else (entry.style,) if entry.style else ()
    if unknown := set(known) - set(STARTING_STYLES):
        raise Unplayable(f"{entry.name}: there is no style {min(unknown)!r}")
    if entry.style is not None and entry.style not in known:
        raise Unplayable(f"{entry.name} does not know the style {entry.style!r}")
    characteristics: dict[Characteristic, int] = {
        "str": entry.strength,
        "con": entry.con,
        "siz": entry.siz,
        "dex": entry.dex,
        "int": entry.intelligence,
        "per": entry.per,
        "app": entry.app,
    }
    damage_modifier(characteristics, rules)
    skills = starting_skills(characteristics) | entry.skills
    styles = tuple(STARTING_STYLES[key] for key in known)
    sheet = Sheet(characteristics, entry.attack, entry.defence, loadout, skills=skills, styles=styles)
    return Entrant(entry.side, sheet, entry.style, entry.magic_protection)
