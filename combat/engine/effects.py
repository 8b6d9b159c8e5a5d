"""What a referee can rule, as data."""

from typing import Literal

from msgspec import Struct

from warriors.rules.body import Hand, Injury, Location

EffectKind = Literal[
    "extra_damage",
    "ignore_armour",
    "modifier",
    "knock_down",
    "disarm",
    "wear_weapon",
    "break_weapon",
    "lose_action",
    "damage",
    "heal",
    "fatigue",
    "bleed",
    "protect",
    "injury",
    "remove",
    "reorder",
]
Applies = Literal["attacks", "reactions", "both"]
Lasts = Literal["next", "rounds", "fight"]

MAX_AMOUNT = 1000

# The fields that each kind reads.
FIELDS: dict[EffectKind, tuple[str, ...]] = {
    "extra_damage": ("amount",),
    "ignore_armour": (),
    "modifier": ("on", "amount", "applies", "lasts", "rounds"),
    "knock_down": ("on",),
    "disarm": ("on", "hand"),
    "wear_weapon": ("on", "hand"),
    "break_weapon": ("on", "hand"),
    "lose_action": ("on",),
    "damage": ("on", "amount"),
    "heal": ("on", "amount"),
    "fatigue": ("on", "amount"),
    "bleed": ("on", "location"),
    "protect": ("on", "amount"),
    "injury": ("on", "injury"),
    "remove": ("on",),
    "reorder": ("order",),
}


class Effect(Struct, frozen=True, omit_defaults=True):
    """Stored without its defaults, so they must never change.

    `fatigue` takes `amount` points away. `reorder` shares out again the places that its fighters hold.
    """

    effect: EffectKind
    on: int | None = None
    amount: int = 0
    hand: Hand = "main"
    location: Location | None = None
    applies: Applies = "attacks"
    lasts: Lasts = "next"
    rounds: int = 1
    injury: Injury | None = None
    order: tuple[int, ...] = ()
