"""Places: where a fight happens, and what that does to everyone in it."""

from msgspec import Struct

from warriors.rules.words import Words

DEFAULT_PLACE = "sand"
PLACE_LIMITS = {"attacks": (-100, 100), "dodges": (-100, 100), "parries": (-100, 100), "fatigue": (0, 10)}


class Place(Struct, frozen=True, omit_defaults=True):
    """The modifiers are added to those checks. `fatigue` is lost each round, beyond the usual point."""

    key: str
    name: Words
    description: Words = Words("", "")
    attacks: int = 0
    dodges: int = 0
    parries: int = 0
    fatigue: int = 0


_STARTING = (
    Place(
        "sand",
        Words("Sand", "Arena"),
        Words("Raked, level and fair to all.", "Rastrillada, llana e igual para todos."),
    ),
    Place(
        "mud",
        Words("Mud", "Barro"),
        Words("It clings to the ankles at every step.", "Se agarra a los tobillos a cada paso."),
        dodges=-20,
        fatigue=1,
    ),
    Place(
        "darkness",
        Words("Darkness", "Oscuridad"),
        Words("A blade is heard before it is seen.", "El acero se oye antes de verse."),
        attacks=-10,
        dodges=-10,
        parries=-10,
    ),
    Place(
        "noon_sun",
        Words("Noon sun", "Sol de mediodía"),
        Words("No shade, and armour too hot to touch.", "Ni una sombra, y la armadura quema."),
        fatigue=1,
    ),
    Place(
        "narrow_bridge",
        Words("Narrow bridge", "Puente estrecho"),
        Words(
            "A drop on either side leaves no room to step away.",
            "Con el vacío a ambos lados, no hay adónde apartarse.",
        ),
        dodges=-30,
    ),
)
STARTING_PLACES = {place.key: place for place in _STARTING}
