"""Hit locations, hands and lasting injuries."""

from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

Characteristic = Literal["str", "con", "siz", "dex", "int", "per", "app"]
Location = Literal["right_leg", "left_leg", "abdomen", "chest", "right_arm", "left_arm", "head"]
Hand = Literal["main", "off"]
InjuryKind = Literal["broken", "severed", "other"]

CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
LOCATIONS: tuple[Location, ...] = get_args(Location)
HANDS: tuple[Hand, ...] = get_args(Hand)

ARM_OF: dict[Hand, Location] = {"main": "right_arm", "off": "left_arm"}
ARMS: tuple[Location, ...] = ("right_arm", "left_arm")
LEGS: tuple[Location, ...] = ("right_leg", "left_leg")
TORSO: tuple[Location, ...] = ("abdomen", "chest")
LIMBS = ARMS + LEGS

LOCATION_FACES: dict[Location, range] = {
    "right_leg": range(1, 3),
    "left_leg": range(3, 5),
    "abdomen": range(5, 9),
    "chest": range(9, 12),
    "right_arm": range(12, 15),
    "left_arm": range(15, 18),
    "head": range(18, 21),
}
LOCATION_AT = {face: location for location, faces in LOCATION_FACES.items() for face in faces}
SAVED_LIMB_WEEKS = 4


class Injury(Struct, frozen=True):
    """`points` of `characteristic` are lost until it mends. With no `weeks` it never does."""

    location: Location
    kind: InjuryKind = "other"
    characteristic: Characteristic | None = None
    points: int = 0
    weeks: int | None = None


def severed_limbs(injuries: Iterable[Injury]) -> frozenset[Location]:
    return frozenset(hurt.location for hurt in injuries if hurt.kind == "severed" and hurt.location in LIMBS)


def useless_limbs(injuries: Iterable[Injury]) -> frozenset[Location]:
    return frozenset(hurt.location for hurt in injuries if hurt.kind != "other" and hurt.location in LIMBS)


def with_limb_saved(injury: Injury) -> Injury:
    """What the arena's surgeon leaves of a severed limb: a fracture that is slow to mend."""
    return replace(injury, kind="broken", weeks=SAVED_LIMB_WEEKS) if injury.kind == "severed" else injury
