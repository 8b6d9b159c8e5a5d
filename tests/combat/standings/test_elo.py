import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat.standings.elo import RatedFighter, changes
from combat.standings.rating_chart import plot


@pytest.mark.parametrize(
    ("field", "moved"),
    [
        ("a 1500 win, b 1500 loss", [16, -16]),
        ("a 1500 draw, b 1500 draw", [0, 0]),
        # 400 points make odds of ten to one.
        ("a 1900 win, b 1500 loss", [3, -3]),
        ("a 1900 loss, b 1500 win", [-29, 29]),
        ("a 1900 draw, b 1500 draw", [-13, 13]),
        ("a 1400 win, a 1600 win, b 1500 loss, b 1500 loss", [16, 16, -16, -16]),
        ("a 1500 win, a 1500 win, b 1500 loss", [8, 8, -16]),
        ("a 1500 win, b 1500 loss, c 1500 loss", [16, -8, -8]),
        ("a 1500 win, a 1500 loss, b 1500 loss, b 1500 loss", [16, -16, -16, -16]),
        ("a 1500 loss, b 1700 loss", [0, 0]),
    ],
)
def test_what_a_fight_moves(field, moved):
    lines = [entrant.split() for entrant in field.split(",")]
    assert changes([RatedFighter(side, int(rating), result) for side, rating, result in lines]) == moved


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.integers(800, 2400)), min_size=1, max_size=11))
def test_points_only_change_hands(others):
    field = [
        RatedFighter(side, rating, "win" if side == "a" else "loss")
        for side, rating in [("a", 1500), *others]
    ]
    assert abs(sum(changes(field))) <= len(field) / 2


def test_a_flat_run_still_has_a_scale():
    chart = plot([1500, 1500])
    assert chart.points == [(42, 138), (350, 138)]
    assert [rating for _, rating in chart.rules] == [1500, 1510, 1520]
