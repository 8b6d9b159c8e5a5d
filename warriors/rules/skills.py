"""The six skills of the martial arts."""

from collections.abc import Mapping
from math import trunc
from typing import Literal, get_args

from warriors.rules.body import Characteristic

Skill = Literal["brawl_attack", "brawl_parry", "grapple", "martial_arts", "manoeuvre", "acrobatics"]
Aptitude = Literal["manipulation", "agility"]
Difficulty = Literal["easy", "medium", "hard"]

SKILLS: tuple[Skill, ...] = get_args(Skill)
TRAINING_CAP = 90

STARTS_AT: dict[Skill, tuple[int, Aptitude | None]] = {
    "brawl_attack": (30, "manipulation"),
    "brawl_parry": (30, "agility"),
    "grapple": (15, "manipulation"),
    "martial_arts": (0, None),
    "manoeuvre": (25, "agility"),
    "acrobatics": (5, "agility"),
}
DIFFICULTY: dict[Skill, Difficulty] = {
    "brawl_attack": "easy",
    "brawl_parry": "easy",
    "grapple": "medium",
    "martial_arts": "hard",
    "manoeuvre": "medium",
    "acrobatics": "medium",
}


def aptitude(which: Aptitude, characteristics: Mapping[Characteristic, int]) -> int:
    shared = characteristics["dex"] - 10 + trunc((characteristics["str"] - 10) / 2)
    return shared + (characteristics["int"] - 10 if which == "manipulation" else 10 - characteristics["siz"])


def starting_skills(characteristics: Mapping[Characteristic, int]) -> dict[Skill, int]:
    return {
        skill: max(0, base + (aptitude(which, characteristics) if which else 0))
        for skill, (base, which) in STARTS_AT.items()
    }
