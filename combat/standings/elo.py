"""Elo ratings for any number of sides. What the winners gain the losers give up, to within rounding."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

K = 32
_RANK = {"loss": 0, "draw": 1, "win": 2}


@dataclass(frozen=True)
class RatedFighter:
    side: str
    rating: int
    result: str


def expected(rating: float, rival: float) -> float:
    """The expected score against a rival, from 0 to 1."""
    return 1 / (1 + 10 ** ((rival - rating) / 400))


def changes(entrants: Sequence[RatedFighter]) -> list[int]:
    """Each fighter's rating change.

    Each side meets every other at its mean rating, and the stake is split among those meetings.
    """
    sides: dict[str, list[RatedFighter]] = {}
    for entrant in entrants:
        sides.setdefault(entrant.side, []).append(entrant)
    moved = []
    for entrant in entrants:
        rivals = [side for name, side in sides.items() if name != entrant.side]
        surprise = sum(_score_above_expected(entrant, sides[entrant.side], side) for side in rivals)
        moved.append(round(K * surprise / len(rivals)) if rivals else 0)
    return moved


def _score_above_expected(entrant: RatedFighter, own: list[RatedFighter], rival: list[RatedFighter]) -> float:
    ours, theirs = (max(_RANK[one.result] for one in side) for side in (own, rival))
    if ours == theirs == _RANK["loss"]:
        # Neither of two beaten sides beat the other.
        return 0
    # One who forfeits has lost, whatever his side went on to do.
    score = 0 if entrant.result == "loss" or ours < theirs else 0.5 if ours == theirs else 1
    odds = expected(fmean(one.rating for one in own), fmean(one.rating for one in rival))
    # The larger side shares out the smaller one's stake.
    return (score - odds) * min(1, len(rival) / len(own))
