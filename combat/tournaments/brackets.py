"""Computes a tournament's pairings and table. An entrant is identified by seed, from 1."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

# A round, from 1, and a place in it, from 0.
Slot = tuple[int, int]

WIN_POINTS, DRAW_POINTS = 3, 1


@dataclass(frozen=True)
class MatchResult:
    """The result of a match. With no winner and no draw, both have lost."""

    winner: int | None = None
    drawn: bool = False


@dataclass(frozen=True)
class Pairing:
    """The two seeds that meet in a slot.

    A missing seed is still to be known until the pairing is `ready`, and is nobody from then on.
    """

    slot: Slot
    seeds: tuple[int | None, int | None]
    ready: bool = True


@dataclass(frozen=True)
class RoundRobinRow:
    """One entrant's record in a round robin."""

    seed: int
    wins: int
    draws: int
    losses: int

    @property
    def points(self) -> int:
        return self.wins * WIN_POINTS + self.draws * DRAW_POINTS


def knockout_rounds(entrants: int) -> int:
    return (entrants - 1).bit_length()


def knockout(entrants: int, results: Mapping[Slot, MatchResult]) -> list[Pairing]:
    """A knockout's pairings, round by round. The best seeds have the byes, and meet as late as possible."""
    order = [1]
    while len(order) < entrants:
        order = [seed for kept in order for seed in (kept, 2 * len(order) + 1 - kept)]
    comers = [MatchResult(seed if seed <= entrants else None) for seed in order]
    known: list[MatchResult | None] = list(comers)
    pairings = []
    for number in range(1, knockout_rounds(entrants) + 1):
        for place, (upper, lower) in enumerate(zip(known[::2], known[1::2], strict=True)):
            seeds = (upper.winner if upper else None, lower.winner if lower else None)
            pairings.append(Pairing((number, place), seeds, ready=bool(upper and lower)))
        known = [results.get((number, place)) for place in range(len(known) // 2)]
    return pairings


def later_slots(slot: Slot, entrants: int) -> list[Slot]:
    """The knockout slots that this one's winner could go on to."""
    number, place = slot
    return [(later, place >> (later - number)) for later in range(number + 1, knockout_rounds(entrants) + 1)]


def round_robin(entrants: int) -> list[Pairing]:
    """A round robin's pairings, by the circle method.

    The first seed stays and the rest rotate. Of an odd number, one rests each round.
    """
    circle = list(range(1, entrants + entrants % 2 + 1))
    pairings = []
    for number in range(1, len(circle)):
        pairs = [sorted((circle[n], circle[-1 - n])) for n in range(len(circle) // 2)]
        met = [(first, second) for first, second in pairs if second <= entrants]
        pairings += [Pairing((number, place), seeds) for place, seeds in enumerate(met)]
        circle = [circle[0], circle[-1], *circle[1:-1]]
    return pairings


def walkover_result(pairing: Pairing, gone: Collection[int]) -> MatchResult | None:
    """The result of a ready pairing that lacks two fighters."""
    present = [seed for seed in pairing.seeds if seed and seed not in gone]
    return None if len(present) == len(pairing.seeds) else MatchResult(present[0] if present else None)


def knockout_draw(pairing: Pairing, gone: Collection[int]) -> MatchResult:
    """The result of a drawn knockout fight: of those who can go on, the better seed does."""
    return MatchResult(
        min((seed for seed in pairing.seeds if seed and seed not in gone), default=None), drawn=True
    )


def table(entrants: int, results: Mapping[Slot, MatchResult]) -> list[RoundRobinRow]:
    """A round robin's table.

    It is sorted by points, then points in the matches between those who are level, then wins, then seed.
    """
    played = [(one, results[one.slot]) for one in round_robin(entrants) if one.slot in results]
    lines = _lines(range(1, entrants + 1), played)
    between: dict[int, int] = {}
    for points in {line.points for line in lines}:
        level = {line.seed for line in lines if line.points == points}
        theirs = [(pairing, result) for pairing, result in played if level.issuperset(pairing.seeds)]
        between |= {line.seed: line.points for line in _lines(level, theirs)}
    return sorted(lines, key=lambda line: (-line.points, -between[line.seed], -line.wins, line.seed))


def _lines(seeds: Iterable[int], played: Sequence[tuple[Pairing, MatchResult]]) -> list[RoundRobinRow]:
    met = Counter(seed for pairing, _ in played for seed in pairing.seeds)
    wins = Counter(result.winner for _, result in played)
    draws = Counter(seed for pairing, result in played if result.drawn for seed in pairing.seeds)
    return [
        RoundRobinRow(seed, wins[seed], draws[seed], met[seed] - wins[seed] - draws[seed]) for seed in seeds
    ]
