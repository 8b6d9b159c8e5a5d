"""Stunts: complex actions whose terms a referee has approved in advance."""

from typing import Literal

from msgspec import Struct

from warriors.rules.body import LIMBS, TORSO, Location
from warriors.rules.words import Words

OnHit = Literal["knock_down", "disarm", "lose_action"]

# The least and the most that each number of a stunt may be.
STUNT_LIMITS = {"modifier": (-100, 100), "reaction": (-100, 100), "guard": (-100, 100), "damage": (-20, 20)}
AIM_PENALTY: dict[Location, int] = {**dict.fromkeys(TORSO, 10), **dict.fromkeys(LIMBS, 20), "head": 30}


class Stunt(Struct, frozen=True, omit_defaults=True):
    """Stored without its defaults, so they must never change.

    `modifier` is added to the attack, `reaction` to the defender's reaction, and `guard` to the attacker's
    own reactions until his next action. `damage` is added before armour. A `harmless` one deals no blow.
    """

    key: str
    name: Words
    description: Words = Words("", "")
    modifier: int = 0
    reaction: int = 0
    guard: int = 0
    damage: int = 0
    ignore_armour: bool = False
    aim: Location | None = None
    on_hit: tuple[OnHit, ...] = ()
    harmless: bool = False

    @property
    def only_aims(self) -> bool:
        bare = Stunt(self.key, self.name, self.description, self.modifier, aim=self.aim)
        return bool(self.aim) and self == bare


_TARGETS: dict[Location, Words] = {
    "head": Words("the head", "la cabeza"),
    "chest": Words("the chest", "el pecho"),
    "abdomen": Words("the abdomen", "el abdomen"),
    "right_arm": Words("the right arm", "el brazo derecho"),
    "left_arm": Words("the left arm", "el brazo izquierdo"),
    "right_leg": Words("the right leg", "la pierna derecha"),
    "left_leg": Words("the left leg", "la pierna izquierda"),
}


def _aiming(location: Location) -> Stunt:
    target = _TARGETS[location]
    return Stunt(
        f"aim_{location}",
        Words(f"Aim at {target.en}", f"Apuntar a {target.es}".replace(" a el ", " al ")),
        Words("Choose where the blow lands.", "Elige dónde cae el golpe."),
        modifier=-AIM_PENALTY[location],
        aim=location,
    )


_STARTING = (
    Stunt(
        "heavy_blow",
        Words("Heavy blow", "Golpe brutal"),
        Words("All your weight behind one swing.", "Todo tu peso en un solo golpe."),
        modifier=-15,
        damage=2,
    ),
    Stunt(
        "feint",
        Words("Feint", "Finta"),
        Words("Threaten one side and strike the other.", "Amaga por un lado y golpea por el otro."),
        modifier=-15,
        reaction=-20,
    ),
    Stunt(
        "lunge",
        Words("Lunge", "Tirarse a fondo"),
        Words("Commit everything, and leave yourself open.", "Te lanzas con todo y quedas al descubierto."),
        modifier=20,
        guard=-20,
    ),
    Stunt(
        "guarded_blow",
        Words("Guarded blow", "Golpe cubierto"),
        Words("Strike without leaving your guard.", "Golpea sin abandonar la guardia."),
        modifier=-15,
        guard=15,
    ),
    Stunt(
        "seek_the_gap",
        Words("Seek the gap", "Buscar el hueco"),
        Words("Go for where the armour does not cover.", "Busca lo que la armadura no cubre."),
        modifier=-30,
        ignore_armour=True,
    ),
    Stunt(
        "sweep",
        Words("Sweep", "Barrido"),
        Words("A low blow that takes the legs away.", "Un golpe bajo que siega las piernas."),
        modifier=-10,
        on_hit=("knock_down",),
    ),
    Stunt(
        "disarm",
        Words("Disarm", "Desarme"),
        Words("Strike so that the weapon flies loose.", "Golpea para que el arma salga volando."),
        modifier=-15,
        on_hit=("disarm",),
    ),
    *map(_aiming, _TARGETS),
)
STARTING_STUNTS = {stunt.key: stunt for stunt in _STARTING}
