"""Weapons, armours, and what a warrior can carry at once."""

import csv
from functools import cache
from importlib.resources import files
from typing import Literal, get_args

from msgspec import Struct, convert

from campaigns.rules.house_rules import ArmourClass
from warriors.rules.body import ARM_OF, ARMS, HANDS, Hand, Location
from warriors.rules.words import Words

WeaponKind = Literal["edged", "piercing", "blunt", "shield"]
LoadoutFault = Literal[
    "two_handed_in_off_hand",
    "no_hand_free",
    "useless_arm",
    "armour_too_heavy",
    "anothers_prize",
    "prize_twice",
]

ARMOUR_CLASSES: tuple[ArmourClass, ...] = get_args(ArmourClass)
PUNCH = "1d3"


class Weapon(Struct, frozen=True, omit_defaults=True):
    """A `natural` one, such as a fang, is part of its bearer: no arm carries it, and it is never dropped."""

    name: Words
    attack: int
    defence: int
    damage: str
    initiative: int
    armour_points: int
    hands: Literal[1, 2]
    kind: WeaponKind
    natural: bool = False

    def arms(self, hand: Hand) -> tuple[Location, ...]:
        """The arms that carry it when it is that hand's weapon."""
        if self.natural:
            return ()
        return ARMS if self.hands == 2 else (ARM_OF[hand],)


class Armour(Struct, frozen=True):
    """Penalties are positive, and are subtracted. `attack_penalty` is for parries too."""

    name: Words
    weight: ArmourClass
    points: int
    dodge_penalty: int
    attack_penalty: int


class Loadout(Struct, frozen=True):
    main: Weapon | None = None
    off: Weapon | None = None
    armour: Armour | None = None

    def weapon(self, hand: Hand) -> Weapon | None:
        return self.main if hand == "main" else self.off

    def faults(
        self, heaviest: ArmourClass = "heavy", useless: frozenset[Location] = frozenset()
    ) -> dict[str, LoadoutFault]:
        """What makes it impossible, by slot: `main`, `off` or `armour`."""
        found: dict[str, LoadoutFault] = {}
        for hand in HANDS:
            if (weapon := self.weapon(hand)) and useless.intersection(weapon.arms(hand)):
                found[hand] = "useless_arm"
        if self.off and self.off.hands == 2:
            found["off"] = "two_handed_in_off_hand"
        elif self.off and self.main and self.main.hands == 2:
            found["off"] = "no_hand_free"
        if self.armour and ARMOUR_CLASSES.index(self.armour.weight) > ARMOUR_CLASSES.index(heaviest):
            found["armour"] = "armour_too_heavy"
        return found


STARTING_ARMOURS = {
    "padding": Armour(Words("Padding", "Acolchamiento"), "light", 1, 0, 0),
    "soft_leather": Armour(Words("Soft leather", "Cuero blando"), "light", 2, 0, 0),
    "hard_leather": Armour(Words("Hard leather", "Cuero endurecido"), "light", 3, 5, 0),
    "bezainted": Armour(Words("Bezainted", "Bezanteada"), "medium", 4, 10, 5),
    "ring_mail": Armour(Words("Ring mail", "Cota de anillos"), "medium", 5, 15, 10),
    "scale": Armour(Words("Scale armour", "Armadura de escamas"), "heavy", 6, 20, 15),
    "chain_mail": Armour(Words("Chain mail", "Cota de mallas"), "heavy", 7, 25, 20),
    "plate": Armour(Words("Plate", "Coraza"), "heavy", 8, 30, 25),
}


@cache
def starting_weapons() -> dict[str, Weapon]:
    lines = files("warriors.rules").joinpath("weapons.csv").read_text(encoding="utf-8").splitlines()
    return {
        row["key"]: convert(
            {**row, "name": {"en": row["name_en"], "es": row["name_es"]}}, Weapon, strict=False
        )
        for row in csv.DictReader(lines)
    }
