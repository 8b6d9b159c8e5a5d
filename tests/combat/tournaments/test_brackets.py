from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.tournaments import brackets
from combat.tournaments.brackets import MatchResult

SIZES = range(2, 34)


def play_knockout(entrants, settle):
    results, met = {}, []
    while ready := [
        one for one in brackets.knockout(entrants, results) if one.ready and one.slot not in results
    ]:
        for pairing in ready:
            results[pairing.slot] = settle(pairing)
            met.append(pairing)
    return results, met


@pytest.mark.parametrize("entrants", SIZES)
def test_a_knockout_that_goes_by_seed(entrants):
    results, met = play_knockout(entrants, lambda one: MatchResult(min(filter(None, one.seeds))))
    byes = [one for one in met if None in one.seeds]
    size = next(size for size in (2, 4, 8, 16, 32, 64) if size >= entrants)
    assert sorted(one.seeds[0] for one in byes) == list(range(1, size - entrants + 1))
    assert all(one.slot[0] == 1 for one in byes)
    assert len(met) - len(byes) == entrants - 1
    assert met[-1].seeds == (1, 2)
    for pairing in met:
        theirs = [
            one.slot for one in met if results[pairing.slot].winner in one.seeds and one.slot > pairing.slot
        ]
        assert theirs == brackets.later_slots(pairing.slot, entrants)[: len(theirs)]


@settings(deadline=None)
@given(st.sampled_from(SIZES), st.randoms())
def test_no_run_of_draws_and_departures_strands_a_knockout(entrants, random):
    gone, beaten = set(), set()

    def settle(pairing):
        assert beaten.isdisjoint(pairing.seeds)
        gone.update(random.sample(range(1, entrants + 1), random.choice((0, 0, 1))))
        fought = [brackets.knockout_draw(pairing, gone), *map(MatchResult, pairing.seeds)]
        result = brackets.walkover_result(pairing, gone) or random.choice(fought)
        assert result.winner not in gone
        beaten.update(set(pairing.seeds) - {result.winner, None})
        return result

    results, met = play_knockout(entrants, settle)
    assert len(met) == len(brackets.knockout(entrants, {}))
    assert set(range(1, entrants + 1)) - beaten == {results[met[-1].slot].winner} - {None}


@pytest.mark.parametrize("entrants", SIZES)
def test_in_a_round_robin_each_pair_meets_once_and_nobody_fights_twice_in_a_round(entrants):
    pairings = brackets.round_robin(entrants)
    assert sorted(one.seeds for one in pairings) == list(combinations(range(1, entrants + 1), 2))
    assert set(Counter((one.slot[0], seed) for one in pairings for seed in one.seeds).values()) == {1}
    assert len({one.slot for one in pairings}) == len(pairings)
    assert pairings[-1].slot[0] == (entrants if entrants % 2 else entrants - 1)


@settings(deadline=None, max_examples=40)
@given(st.sampled_from(SIZES), st.randoms(use_true_random=True))
def test_the_table_accounts_for_every_match(entrants, random):
    results = {
        one.slot: random.choice([MatchResult(), MatchResult(drawn=True), *map(MatchResult, one.seeds)])
        for one in brackets.round_robin(entrants)
    }
    lines = brackets.table(entrants, results)
    points = [line.points for line in lines]
    assert points == sorted(points, reverse=True)
    assert sum(points) == sum(3 if one.winner else 2 * one.drawn for one in results.values())
    assert {line.wins + line.draws + line.losses for line in lines} == {entrants - 1}


@pytest.mark.parametrize(
    ("entrants", "winners", "order"),
    [
        (4, {(1, 2): 2, (1, 3): 1, (1, 4): 1, (2, 3): 3, (2, 4): 2, (3, 4): 4}, [2, 1, 4, 3]),
        (3, {(1, 2): 2, (2, 3): 3, (1, 3): 1}, [1, 2, 3]),
        (5, {(1, 2): None, (1, 3): None, (1, 4): None, (3, 5): 5}, [5, 1, 2, 3, 4]),
    ],
    ids=["between themselves", "by seed", "by wins"],
)
def test_tie_breaks(entrants, winners, order):
    played = [one for one in brackets.round_robin(entrants) if one.seeds in winners]
    results = {one.slot: MatchResult(winners[one.seeds], not winners[one.seeds]) for one in played}
    assert [line.seed for line in brackets.table(entrants, results)] == order
