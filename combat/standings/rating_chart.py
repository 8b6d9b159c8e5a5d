"""Where a run of ratings falls in the chart's frame."""

from collections.abc import Sequence
from dataclasses import dataclass

LEFT, RIGHT, TOP, BOTTOM = 42, 350, 12, 138
GRAIN = 20


@dataclass(frozen=True)
class Chart:
    """`points` are (x, y), and `rules` are (y, rating)."""

    points: list[tuple[int, int]]
    rules: list[tuple[int, int]]


def plot(ratings: Sequence[int]) -> Chart:
    """It takes two ratings or more."""
    low = min(ratings) // GRAIN * GRAIN
    high = max(-(-max(ratings) // GRAIN) * GRAIN, low + GRAIN)

    def height(rating: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (rating - low) / (high - low))

    step = (RIGHT - LEFT) / (len(ratings) - 1)
    return Chart(
        points=[(round(LEFT + step * n), height(rating)) for n, rating in enumerate(ratings)],
        rules=[(height(rating), rating) for rating in (low, (low + high) // 2, high)],
    )
