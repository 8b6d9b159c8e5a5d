"""The least and the most that may be typed in or imported."""

from warriors.rules.body import CHARACTERISTICS

MAX_NAME = 60
MAX_EPITAPH = 200
MAX_NOTES = 1000
MAX_CHARACTERISTIC = 100
MAX_SKILL = 300
MAX_INJURY_POINTS = 30
MAX_INJURY_WEEKS = 520
ITEM_LIMITS = {
    "attack": (-100, 100),
    "defence": (-100, 100),
    "initiative": (-100, 100),
    "armour_points": (0, 100),
    "hands": (1, 2),
    "points": (0, 100),
    "dodge_penalty": (0, 100),
    "attack_penalty": (0, 100),
}


def limits_of(trait: str) -> tuple[int, int]:
    return (1, MAX_CHARACTERISTIC) if trait in CHARACTERISTICS else (0, MAX_SKILL)
