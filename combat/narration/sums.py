"""Formats a sum with the name of each term."""

from combat.engine.checking import PARRY_HAND
from combat.engine.state import Sum
from combat.narration import labels
from combat.narration.cast import Participants, in_sentence
from warriors.models.labels import TRAIT, local
from warriors.rules.techniques import TECHNIQUES


def format_number(value: object) -> str:
    return str(value).replace("-", "−")


def check_name(cast: Participants, who: int, action: str) -> str:
    name = str(labels.CHECK[action])
    return f"{name} ({cast.weapon(who, PARRY_HAND[action])})" if action in PARRY_HAND else name


def describe_sum(cast: Participants, who: int, parts: Sum, foe: int | None = None) -> str:
    """A sum in words, such as "Defence 51 + round shield 15 − armour 5".

    A defensive technique in it is the `foe`'s.
    """
    (first, start), *rest = [(_term_name(cast, who, foe, key), value) for key, value in parts]
    steps = (f" {'−' if value < 0 else '+'} {name} {abs(value)}" for name, value in rest)
    return f"{first} {format_number(start)}{''.join(steps)}"


def _term_name(cast: Participants, who: int, foe: int | None, key: str) -> str:
    if key in ("main", "off"):
        return cast.weapon(who, "main" if key == "main" else "off")
    if key == "place" and cast.setup.place:
        return in_sentence(local(cast.setup.place.name))
    if key in TECHNIQUES:
        return cast.technique(foe if foe is not None and TECHNIQUES[key].halves_damage else who, key)
    return str(labels.PART.get(key) or TRAIT[key])
