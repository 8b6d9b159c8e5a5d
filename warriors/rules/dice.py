"""Dice expressions such as `2d6+1`. Every one that parses is small enough to roll and to enumerate."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from msgspec import Struct

MAX_DICE = 20
MAX_SIDES = 100
MAX_BONUS = 100

_TERM = r"(?:[0-9]*d)?[0-9]+"
_EXPRESSION = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*")
_PARTS = re.compile(r"([+-]?)(?:([0-9]*)(d))?([0-9]+)")
_LONGEST = 60


class BadDice(ValueError):
    def __init__(self, code: Literal["malformed", "too_large"], text: str) -> None:
        problem = "is not a dice expression" if code == "malformed" else "is more than can be rolled"
        super().__init__(f"{text[:_LONGEST]!r} {problem}")
        self.code = code


class Expression(Struct, frozen=True):
    """`dice` has the sides of each die, negative for one that is subtracted."""

    dice: tuple[int, ...] = ()
    bonus: int = 0

    def __add__(self, other: "Expression") -> "Expression":
        return Expression(self.dice + other.dice, self.bonus + other.bonus)

    def __str__(self) -> str:
        terms = [f"{'-' if die < 0 else '+'}{count}d{abs(die)}" for die, count in Counter(self.dice).items()]
        if self.bonus:
            terms.append(f"{self.bonus:+}")
        return "".join(terms).removeprefix("+") or "0"

    @property
    def sides(self) -> tuple[int, ...]:
        """The dice to roll, in order."""
        return tuple(map(abs, self.dice))

    @property
    def minimum(self) -> int:
        return self.bonus + sum(min(die, 1) for die in self.dice)

    @property
    def maximum(self) -> int:
        return self.bonus + sum(max(die, -1) for die in self.dice)

    def total(self, faces: Iterable[int]) -> int:
        return self.bonus + sum(
            face if die > 0 else -face for die, face in zip(self.dice, faces, strict=True)
        )


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """Read an expression as people type it: any case, spaces round the signs, a real minus sign."""
    plain = re.sub(r"\s*([+d-])\s*", r"\1", text.strip().lower().replace("−", "-").replace("–", "-"))
    if not _EXPRESSION.fullmatch(plain):
        raise BadDice("malformed", text)
    if len(plain) > _LONGEST:
        raise BadDice("too_large", text)
    dice: list[int] = []
    bonus = 0
    for sign, count, is_die, number in _PARTS.findall(plain):
        value, times = int(sign + number), int(count or 1)
        if not is_die:
            bonus += value
        elif not value or not times:
            raise BadDice("malformed", text)
        elif len(dice) + times > MAX_DICE or abs(value) > MAX_SIDES:
            raise BadDice("too_large", text)
        else:
            dice += [value] * times
    if abs(bonus) > MAX_BONUS:
        raise BadDice("too_large", text)
    return Expression(tuple(dice), bonus)


@lru_cache(maxsize=1024)
def distribution(expression: Expression) -> tuple[tuple[int, int], ...]:
    """Each possible total, with the number of ways to roll it."""
    ways = Counter({expression.bonus: 1})
    for die in expression.dice:
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(1, die + 1) if die > 0 else range(die, 0):
                ways[total + face] += count
    return tuple(sorted(ways.items()))
