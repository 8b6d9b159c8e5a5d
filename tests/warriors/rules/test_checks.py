import pytest

from campaigns.rules.house_rules import HouseRules
from warriors.rules.checks import bands, grade
from warriors.rules.sheet import damage_modifier


def painted(skill, special_range):
    """The hundred faces, painted over from the widest band to the narrowest."""
    skill = max(0, skill)
    special = skill // 5 if special_range == "fifth" else skill // 10 * 2
    faces = ["failure"] * 200
    for name, last in (
        ("normal", skill),
        ("good", skill // 2),
        ("special", special),
        ("critical", skill // 10),
    ):
        faces[:last] = [name] * last
    fumbles = 5 if skill < 50 else 3
    return faces[: 100 - fumbles] + ["fumble"] * fumbles


@pytest.mark.parametrize("special_range", ["fifth", "double_critical"])
def test_every_roll_at_every_skill(special_range):
    for skill in range(-30, 201):
        assert [grade(roll, skill, special_range) for roll in range(1, 101)] == painted(skill, special_range)


def test_the_bands_at_sixty():
    assert bands(60, "fifth") == (
        ("critical", 1, 6),
        ("special", 7, 12),
        ("good", 13, 30),
        ("normal", 31, 60),
        ("failure", 61, 97),
        ("fumble", 98, 100),
    )


def test_the_damage_modifier_on_both_sides_of_each_step():
    table = {12: "-1d4", 13: "0", 24: "0", 25: "1d4", 32: "1d4", 33: "1d6", 40: "1d6", 41: "2d6"}
    table |= {56: "2d6", 57: "3d6", 72: "3d6", 73: "4d6"}
    assert {n: str(damage_modifier({"str": n - 8, "siz": 8}, HouseRules())) for n in table} == table
