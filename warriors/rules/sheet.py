"""A warrior's numbers as they stand, and everything derived from them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec import Struct

from campaigns.rules.house_rules import DamageModifiers, HouseRules
from warriors.rules.body import Characteristic, Injury
from warriors.rules.dice import Expression, parse
from warriors.rules.equipment import Loadout
from warriors.rules.skills import Skill
from warriors.rules.styles import Style

Characteristics = Mapping[Characteristic, int]

# A change in one of these characteristics carries through to the skill.
BASE_OF: dict[str, tuple[Characteristic, Characteristic]] = {
    "attack": ("str", "dex"),
    "defence": ("dex", "con"),
}


class Sheet(Struct, frozen=True):
    """Finished values: the points that `injuries` cost are already off. No weapon's bonus is included."""

    characteristics: dict[Characteristic, int]
    attack: int
    defence: int
    loadout: Loadout = Loadout()
    injuries: tuple[Injury, ...] = ()
    skills: dict[Skill, int] = {}
    styles: tuple[Style, ...] = ()


def base_skill(skill: str, characteristics: Characteristics) -> int:
    """The part of Attack or Defence that comes from characteristics."""
    return sum(characteristics[key] for key in BASE_OF[skill])


def after_injuries(characteristics: Characteristics, injuries: Iterable[Injury]) -> dict[Characteristic, int]:
    """Lost points never take a characteristic below 1."""
    left = dict(characteristics)
    for injury in injuries:
        if injury.characteristic:
            left[injury.characteristic] = max(1, left[injury.characteristic] - injury.points)
    return left


def hit_points(characteristics: Characteristics) -> int:
    return (characteristics["con"] + characteristics["siz"] + 1) // 2


def fatigue_points(characteristics: Characteristics, rules: HouseRules) -> int:
    difference = characteristics["siz"] - characteristics["con"]
    return max(1, difference if rules.fatigue == "siz_minus_con" else -difference)


def initiative(sheet: Sheet) -> int:
    main = sheet.loadout.main
    return sheet.characteristics["dex"] + (main.initiative if main else 0)


def damage_modifier(characteristics: Characteristics, rules: HouseRules) -> Expression:
    return _damage_modifier(characteristics["str"] + characteristics["siz"], rules.damage_modifiers)


@lru_cache(maxsize=1024)
def _damage_modifier(total: int, table: DamageModifiers) -> Expression:
    for up_to, dice in table.rows:
        if total <= up_to:
            return parse(dice)
    last, dice = table.rows[-1]
    return sum((parse(table.further) for _ in range(last, total, table.step)), parse(dice))
