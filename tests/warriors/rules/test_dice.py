import pytest
from icepool import d4, d6

from warriors.rules.dice import BadDice, distribution, parse


@pytest.mark.parametrize(
    ("typed", "written", "least", "most"),
    [
        ("2d6+6", "2d6+6", 8, 18),
        (" 1D8 + 1 ", "1d8+1", 2, 9),
        ("d20", "1d20", 1, 20),
        ("−1d4", "-1d4", -4, -1),
        ("1d6+1d6-1d4-2", "2d6-1d4-2", -4, 9),
        ("0", "0", 0, 0),
    ],
)
def test_expressions_as_people_type_them(typed, written, least, most):
    expression = parse(typed)
    assert (str(expression), expression.minimum, expression.maximum) == (written, least, most)


@pytest.mark.parametrize(
    "typed", ["", "d", "1d", "1d0", "0d6", "1d6+", "1 2", "2d6*2", "1.5", "1d6\0", "٣d6"]
)
def test_malformed_expressions(typed):
    with pytest.raises(BadDice, match="not a dice expression"):
        parse(typed)


@pytest.mark.parametrize("typed", ["999999d6", "11d6+10d4", "1d101", "1d6+101", "9" * 5000], ids=len)
def test_expressions_too_large_to_roll(typed):
    with pytest.raises(BadDice, match="more than can be rolled"):
        parse(typed)


def test_a_subtracted_die_takes_a_positive_face():
    assert parse("1d6-1d4+1").total([2, 4]) == -1


def test_the_distribution_of_totals():
    assert dict(distribution(parse("2d6-1d4+1"))) == dict((2 @ d6 - d4 + 1).items())
