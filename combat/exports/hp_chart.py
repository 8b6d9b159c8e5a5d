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
    # At the post in view, or None if he is not in the fight then.
    hp: int | None
    y: int | None


@dataclass(frozen=True)
class HpChart:
    """The chart's lines and grid.

    `rules` are (y, hit points). `changes` are (post, everyone's hit points), wherever any moved.
    """

    lines: list[HpLine]
    rules: list[tuple[int, int]]
    changes: list[tuple[int, Sequence[int | None]]]
    x: int


def plot(names: Sequence[str], points: Mapping[int, Sequence[int | None]], now: int) -> HpChart:
    """Lay out the chart, with the post `now` marked. `points` has everyone's hit points by post, in order."""
    first, last = min(points), max(points)
    changes = [(post, hp) for post, hp in points.items() if hp != points.get(post - 1)]
    known = [hp for _, everyone in changes for hp in everyone if hp is not None]
    low, high = min(0, *known), max(1, *known)

    def across(post: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * (post - first) / max(1, last - first))

    def down(hp: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (hp - low) / (high - low))

    def line(who: int, name: str) -> HpLine:
        shift = min(2, SPREAD / len(names)) * (who - (len(names) - 1) / 2)
        path, drawing = "", False
        for post, everyone in changes:
            hp = everyone[who]
            if drawing:
                path += f"H{across(post)}"
            if hp is not None:
                path += ("V" if drawing else f"M{across(post)} ") + f"{down(hp) + shift:.1f}"
            drawing = hp is not None
        hp = points[now][who]
        return HpLine(name, path + (f"H{RIGHT}" if drawing else ""), hp, None if hp is None else down(hp))

    marks = {0, high // 2, high} | ({low} if down(low) - down(0) > 12 else set())
    return HpChart(
        lines=[line(who, name) for who, name in enumerate(names)],
        rules=[(down(hp), hp) for hp in sorted(marks)],
        changes=changes,
        x=across(now),
    )
