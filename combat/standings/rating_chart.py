"""Coordinates for the chart of a warrior's ratings."""

from collections.abc import Sequence
from dataclasses import dataclass

LEFT, RIGHT, TOP, BOTTOM = 42, 350, 12, 138
AXIS_STEP = 20


@dataclass(frozen=True)
class RatingChart:
    """The chart's points and grid. `points` are (x, y), and `rules` are (y, rating)."""

    points: list[tuple[int, int]]
    rules: list[tuple[int, int]]


def plot(ratings: Sequence[int]) -> RatingChart:
    """Lay out the chart of two or more ratings."""
    low = min(ratings) // AXIS_STEP * AXIS_STEP
    high = max(-(-max(ratings) // AXIS_STEP) * AXIS_STEP, low + AXIS_STEP)

    def height(rating: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (rating - low) / (high - low))

    step = (RIGHT - LEFT) / (len(ratings) - 1)
    return RatingChart(
        points=[(round(LEFT + step * n), height(rating)) for n, rating in enumerate(ratings)],
        rules=[(height(rating), rating) for rating in (low, (low + high) // 2, high)],
    )
