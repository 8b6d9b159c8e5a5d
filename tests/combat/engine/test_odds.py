"""The odds of a reaction, and the reflex that picks by them."""

from fractions import Fraction

import pytest
from icepool import d4, d8

from combat.engine import odds
from combat.engine.policy import sensible
from tests.combat.engine.bouts import BRUNO, SHIELD, Bout, fighter

NORMAL, GOOD, CRITICAL = 50, 20, 3


def attacked(defender, roll, **rules):
    """By a sword of 1d8, with a DM of 1d4."""
    bout = Bout(fighter(str=14), defender, **rules)
    bout.attack(BRUNO, roll)
    return bout.state


def mean(stopped):
    return (d8 + d4 - stopped).map(lambda damage: max(0, damage)).mean()


# Defence 50 and Brawl or Grapple 60, in hard leather (3 points, −5 to dodge), with Martial Arts 20.
# Each row counts the faces of the d100 by the points that they take off the blow.
@pytest.mark.parametrize(
    ("reaction", "skill", "stops", "faces"),
    [
        ("dodge", 45, 22, {3: 78}),
        ("parry_off", 65, 65, {3: 35}),
        ("parry_brawl", 60, 6, {15: 6, 9: 8, 6: 40, 3: 40}),
        ("parry_grapple", 60, 0, {15: 6, 9: 14, 6: 40, 3: 40}),
    ],
)
def test_the_odds_against_a_good_blow(reaction, skill, stops, faces):
    state = attacked(fighter(None, SHIELD, "hard_leather", arts=20), GOOD, martial_arts=True)
    expected = sum(Fraction(count, 100) * mean(stopped) for stopped, count in faces.items())
    assert odds.of_reaction(state, state.work, reaction) == (skill, stops, expected)


def test_the_odds_count_a_technique():
    state = attacked(fighter(style="crane"), GOOD, martial_arts=True)
    expected = Fraction(48, 100) * mean(3) + Fraction(40, 100) * mean(0)
    assert odds.of_reaction(state, state.work, "parry_brawl") == (60, 12, expected)


@pytest.mark.parametrize(
    ("defender", "roll", "martial", "reflex"),
    [
        (fighter(off=SHIELD), NORMAL, False, "parry_off"),
        (fighter(), NORMAL, False, "dodge"),
        (fighter(), GOOD, False, "parry_main"),
        (fighter(main=None), NORMAL, True, "dodge"),
        (fighter(main=None), CRITICAL, True, "parry_brawl"),
    ],
)
def test_the_reflex_loses_the_fewest_hit_points(defender, roll, martial, reflex):
    assert sensible(attacked(defender, roll, martial_arts=martial)).do == reflex
