"""The tables of weapons and armours: a campaign's own, or else those that every campaign starts with."""

from typing import Any

from campaigns.models import Campaign
from campaigns.rules.house_rules import ArmourClass
from palestra.rulebook.figures import signed
from warriors.armoury.selectors import armours, weapons
from warriors.models import labels
from warriors.rules.equipment import STARTING_ARMOURS, Armour, Loadout, Weapon, starting_weapons


def tables(campaign: Campaign | None, heaviest: ArmourClass) -> dict[str, Any]:
    if campaign is None:
        return {
            "weapons": [_weapon(weapon) for weapon in starting_weapons().values()],
            "armours": [_armour(armour, heaviest) for armour in STARTING_ARMOURS.values()],
        }
    return {
        "weapons": [_weapon(row.pinned(), row.notes) for row in weapons(campaign)],
        "armours": [_armour(row.pinned(), heaviest, row.notes) for row in armours(campaign)],
    }


def _weapon(weapon: Weapon, notes: str = "") -> dict[str, Any]:
    return {
        "name": labels.local(weapon.name),
        "notes": notes,
        "kind": labels.WEAPON_KIND[weapon.kind],
        "two_handed": weapon.hands == 2,
        "figures": (
            signed(weapon.attack),
            signed(weapon.defence),
            weapon.damage,
            signed(weapon.initiative),
            weapon.armour_points,
        ),
    }


def _armour(armour: Armour, heaviest: ArmourClass, notes: str = "") -> dict[str, Any]:
    return {
        "name": labels.local(armour.name),
        "notes": notes,
        "weight": labels.ARMOUR_CLASS[armour.weight],
        "allowed": not Loadout(armour=armour).faults(heaviest),
        "figures": (armour.points, signed(-armour.dodge_penalty), signed(-armour.attack_penalty)),
    }
