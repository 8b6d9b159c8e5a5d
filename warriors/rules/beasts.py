"""Beasts that a referee can roll. Attack and Defence are dice of training, as for a person."""

from dataclasses import dataclass

from warriors.rules.body import CHARACTERISTICS
from warriors.rules.words import Words


@dataclass(frozen=True)
class Nature:
    """What a beast has in place of equipment."""

    # In the singular, which is how the narration speaks of any weapon.
    weapon: Words | None = None
    damage: str = ""
    hide: int = 0


@dataclass(frozen=True)
class Beast:
    name: Words
    dice: dict[str, str]
    nature: Nature


HIDE = Words("Hide", "Pellejo")
NATURAL_ARMOUR_POINTS = 10


def _dice(**given: str) -> dict[str, str]:
    usual = dict.fromkeys(CHARACTERISTICS, "3d6") | {"int": "5"}
    return usual | {"attack": "2d10+20", "defence": "2d10+5"} | given


BEASTS = {
    "wolf": Beast(
        Words("Wolf", "Lobo"),
        _dice(str="2d6+3", siz="2d6+1", dex="2d6+10"),
        Nature(Words("Fang", "Colmillo"), "1d8", 1),
    ),
    "bull": Beast(
        Words("Bull", "Toro"),
        _dice(str="4d6+16", con="2d6+9", siz="4d6+16", dex="2d6"),
        Nature(Words("Horn", "Cuerno"), "1d6", 2),
    ),
    "lion": Beast(
        Words("Lion", "León"),
        _dice(str="3d6+12", siz="3d6+10", dex="2d6+12"),
        Nature(Words("Claw", "Garra"), "1d8", 2),
    ),
    "bear": Beast(
        Words("Bear", "Oso"),
        _dice(str="3d6+15", con="2d6+7", siz="3d6+15"),
        Nature(Words("Paw", "Zarpa"), "1d6", 3),
    ),
}
