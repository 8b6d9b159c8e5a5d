"""What it takes to learn a style."""

from campaigns.rules.house_rules import SpecialRange
from warriors.rules.checks import special_limit

MASTERY = 90
SEASON = 8
# What the special limit is multiplied by after each week with a master.
MULTIPLIERS = (1, 3, 5)


def target(martial_arts: int, lessons: int, special_range: SpecialRange) -> int:
    """The highest d100 that learns the style. A season alone counts as one lesson."""
    return special_limit(martial_arts, special_range) * MULTIPLIERS[lessons - 1]
