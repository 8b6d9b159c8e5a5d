"""A campaign's choices among the rules. Pure: a fight pins a copy when it begins.

Stored copies spell out every value, so changing a default here never reaches one of them.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

SpecialRange = Literal["fifth", "double_critical"]
Fatigue = Literal["siz_minus_con", "con_minus_siz"]
PartialParry = Literal["wear", "cosmetic", "referee"]
ArmourClass = Literal["light", "medium", "heavy"]

MAX_SAME_WEAPON_PARRY_PENALTY = 50

CREATION_DICE = {
    "str": "3d6",
    "con": "3d6",
    "siz": "2d6+6",
    "dex": "3d6",
    "int": "2d6+6",
    "per": "3d6",
    "app": "3d6",
    "attack": "5d12",
    "defence": "4d12",
}


class DamageModifiers(Struct, frozen=True, forbid_unknown_fields=True):
    """Dice by STR+SIZ: rising `(up to, dice)` rows, then `further` dice more for each `step` or part."""

    rows: Annotated[tuple[tuple[int, str], ...], Meta(min_length=1)] = (
        (12, "-1d4"),
        (24, "0"),
        (32, "1d4"),
        (40, "1d6"),
        (56, "2d6"),
    )
    step: Annotated[int, Meta(ge=1)] = 16
    further: str = "1d6"


class HouseRules(Struct, frozen=True, forbid_unknown_fields=True):
    same_weapon_parry_penalty: Annotated[int, Meta(ge=0, le=MAX_SAME_WEAPON_PARRY_PENALTY)] = 10
    special_range: SpecialRange = "fifth"
    fatigue: Fatigue = "siz_minus_con"
    partial_parry: PartialParry = "wear"
    lethal: bool = True
    martial_arts: bool = False
    pinned_can_escape: bool = True
    training_points: Annotated[int, Meta(ge=0)] = 120
    heaviest_armour: ArmourClass = "heavy"
    creation_dice: dict[str, str] = field(default_factory=CREATION_DICE.copy)
    damage_modifiers: DamageModifiers = DamageModifiers()
