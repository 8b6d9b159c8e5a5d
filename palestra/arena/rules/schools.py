"""What a newcomer is offered: two schools, a few kits for each, and names."""

from msgspec import Struct

from palestra.arena.rules.fighters import GearKeys
from warriors.rules.learning import MASTERY
from warriors.rules.sheet import Characteristics
from warriors.rules.skills import Skill, starting_skills
from warriors.rules.words import Words

ARMED, MARTIAL = "armed", "martial"


class Suggestion(Struct, frozen=True):
    name: Words
    note: Words
    gear: GearKeys


# The first of each school is the default, and the one that the ladder is calibrated with.
KITS: dict[str, dict[str, Suggestion]] = {
    ARMED: {
        "sword": Suggestion(
            Words("Sword and shield", "Espada y escudo"),
            Words("Seldom misses, and parries well.", "Rara vez falla, y detiene bien."),
            GearKeys("gladius", "round_shield", "hard_leather"),
        ),
        "spear": Suggestion(
            Words("The long spear", "La lanza larga"),
            Words("Strikes first, and hard.", "Llega antes, y llega hondo."),
            GearKeys("long_spear", "", "hard_leather"),
        ),
        "axe": Suggestion(
            Words("The great axe", "La gran hacha"),
            Words("Misses more, but one blow may do.", "Falla más, pero puede bastar un golpe."),
            GearKeys("great_axe", "", "hard_leather"),
        ),
    },
    MARTIAL: {
        "tiger": Suggestion(
            Words("The Tiger", "El Tigre"),
            Words(
                "Claws that draw blood and pass armour.", "Zarpazos que hacen sangrar y atraviesan armaduras."
            ),
            GearKeys(armour="hard_leather", style="tiger"),
        ),
        "crane": Suggestion(
            Words("The Crane", "La Grulla"),
            Words(
                "Precise blows, and parries that slip away.", "Golpes precisos y paradas que son esquivas."
            ),
            GearKeys(armour="hard_leather", style="crane"),
        ),
        "snake": Suggestion(
            Words("The Snake", "La Serpiente"),
            Words("Finds weak points, and bites back.", "Busca los puntos débiles y devuelve el mordisco."),
            GearKeys(armour="hard_leather", style="snake"),
        ),
    },
}
# What the martial school adds to each skill's starting value.
SCHOOLING: dict[Skill, int] = {"brawl_attack": 60, "brawl_parry": 50, "grapple": 45, "martial_arts": MASTERY}
# And to Defence, since he has no shield.
FOOTWORK = 25

NAMES = {
    "male": (
        *("Aldo", "Bato", "Casio", "Druso", "Elio", "Fausto", "Galo", "Hanno", "Iker", "Kenji"),
        *("Lucio", "Marco", "Nero", "Otto", "Quinto", "Rufo", "Silvio", "Tarik", "Urso", "Varo"),
    ),
    "female": (
        *("Alba", "Bruna", "Cira", "Delia", "Elda", "Flavia", "Gala", "Hilda", "Iria", "Julia"),
        *("Livia", "Mara", "Nerea", "Octavia", "Petra", "Runa", "Sabina", "Talia", "Vera", "Zenobia"),
    ),
}
HOMES = (
    *("Capua", "Gades", "Tarraco", "Numantia", "Leptis", "Cirta", "Ostia", "Tingis", "Sagunto"),
    *("Nola", "Verona", "Baelo", "Lucus", "Edesa", "Toletum", "Massalia", "Olisipo"),
)


def schooled_skills(characteristics: Characteristics) -> dict[Skill, int]:
    return {
        skill: start + SCHOOLING.get(skill, 0) for skill, start in starting_skills(characteristics).items()
    }


def suggested_name(number: int) -> tuple[str, Words]:
    """A sex and a name. Consecutive numbers give 680 different ones."""
    sex = list(NAMES)[number % 2]
    name, home = NAMES[sex][number // 2 % len(NAMES[sex])], HOMES[number % len(HOMES)]
    return sex, Words(f"{name} of {home}", f"{name} de {home}")
