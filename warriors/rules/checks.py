"""Grading a d100 against an effective skill, and the checks that are asked for outside a fight."""

from functools import lru_cache
from itertools import groupby
from typing import Literal

from msgspec import Struct

from campaigns.rules.house_rules import SpecialRange

Grade = Literal["critical", "special", "good", "normal", "failure", "fumble"]

RANK: dict[Grade, int] = {"critical": 4, "special": 3, "good": 2, "normal": 1, "failure": 0, "fumble": 0}
SUCCESS_OF_RANK: dict[int, Grade] = {rank: grade for grade, rank in RANK.items() if rank}
SPECIAL_OR_BETTER: tuple[Grade, ...] = ("special", "critical")
D100 = range(1, 101)

PRONE_PENALTY = 20
MAIMED_LEG_PENALTY = 20


def special_limit(skill: int, special_range: SpecialRange) -> int:
    return skill // 5 if special_range == "fifth" else 2 * (skill // 10)


def grade(roll: int, skill: int, special_range: SpecialRange) -> Grade:
    if roll >= (96 if skill < 50 else 98):
        return "fumble"
    if roll > skill:
        return "failure"
    if roll <= skill // 10:
        return "critical"
    if roll <= special_limit(skill, special_range):
        return "special"
    return "good" if roll <= skill // 2 else "normal"


@lru_cache(maxsize=1024)
def bands(skill: int, special_range: SpecialRange) -> tuple[tuple[Grade, int, int], ...]:
    """Each grade that this skill can roll, with its first and last face, from 1 to 100."""
    found = []
    for name, run in groupby(D100, lambda roll: grade(roll, skill, special_range)):
        faces = list(run)
        found.append((name, faces[0], faces[-1]))
    return tuple(found)


MAX_TIMES = 5
MAX_MODIFIER = 100


class CheckTerms(Struct, frozen=True):
    """`trait` is a characteristic, which counts `times`; a skill; or "number", which stands for `number`."""

    trait: str
    times: int = MAX_TIMES
    number: int = 0
    modifier: int = 0


def opposed_winner(first: tuple[Grade, int], second: tuple[Grade, int]) -> int | None:
    """Which side wins: 0, 1, or None for neither. Each side is a grade and an effective skill."""
    one, other = ((RANK[its_grade], skill) for its_grade, skill in (first, second))
    return None if one == other or not (one[0] or other[0]) else int(other > one)
