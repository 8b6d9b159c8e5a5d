"""Coordinates for the replay's chart of hit points by post."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

LEFT, RIGHT, TOP, BOTTOM = 28, 352, 10, 150
# Lines that would lie on each other are drawn this far apart in all, at the most.
SPREAD = 6


@dataclass(frozen=True)
class HpLine:
    """One fighter's line in the chart, as an SVG path."""

    name: str
    path: str
    # At the post in view.
    hp: int
    y: int


@dataclass(frozen=True)
class HpChart:
    """The chart's lines and grid.

    `rules` are (y, hit points). `changes` are (post, everyone's hit points), wherever any moved.
    """

    lines: list[HpLine]
    rules: list[tuple[int, int]]
    changes: list[tuple[int, Sequence[int]]]
    x: int


def plot(names: Sequence[str], points: Mapping[int, Sequence[int]], now: int) -> HpChart:
    """Lay out the chart, with the post `now` marked. `points` has everyone's hit points by post, in order."""
    first, last = min(points), max(points)
    changes = [(post, hp) for post, hp in points.items() if hp != points.get(post - 1)]
    low = min(0, *(min(hp) for _, hp in changes))
    high = max(1, *(max(hp) for _, hp in changes))

    def across(post: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * (post - first) / max(1, last - first))

    def down(hp: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (hp - low) / (high - low))

    def line(who: int, name: str) -> HpLine:
        shift = min(2, SPREAD / len(names)) * (who - (len(names) - 1) / 2)
        steps = "".join(f"H{across(post)}V{down(hp[who]) + shift:.1f}" for post, hp in changes[1:])
        start = f"M{LEFT} {down(points[first][who]) + shift:.1f}"
        return HpLine(name, f"{start}{steps}H{RIGHT}", points[now][who], down(points[now][who]))

    marks = {0, high // 2, high} | ({low} if down(low) - down(0) > 12 else set())
    return HpChart(
        lines=[line(who, name) for who, name in enumerate(names)],
        rules=[(down(hp), hp) for hp in sorted(marks)],
        changes=changes,
        x=across(now),
    )
