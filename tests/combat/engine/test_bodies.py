"""Natural weapons, severed limbs, and the limits of a body's numbers."""

import pytest
from msgspec.structs import replace

from combat.engine import events as ev
from combat.engine.effects import Effect
from tests.combat.engine.bouts import ANA, BRUNO, CHEST, MISS, RIGHT_ARM, RIGHT_LEG, SWORD, Bout, fighter
from warriors.rules.body import Injury
from warriors.rules.equipment import Loadout
from warriors.rules.experience import trials_after_fight

FANG = replace(SWORD, natural=True)


@pytest.mark.parametrize(
    "effect",
    [
        Effect("disarm", BRUNO),
        Effect("injury", BRUNO, injury=Injury("right_arm", "broken")),
        Effect("injury", BRUNO, injury=Injury("right_arm", "severed")),
    ],
)
def test_a_natural_weapon_is_never_dropped(effect):
    bout = Bout(fighter(), fighter(FANG))
    bout.impose(effect)
    assert bout[BRUNO].main.state == "ready"


def test_a_natural_weapon_needs_no_arm_in_a_later_fight():
    assert Loadout(FANG).faults(useless=frozenset({"right_arm"})) == {}
    assert Loadout(SWORD).faults(useless=frozenset({"right_arm"})) == {"main": "useless_arm"}


def test_a_fumble_does_not_suggest_dropping_a_fang():
    bout = Bout(fighter(FANG), fighter())
    bout.attack(BRUNO, 100, 6)
    assert bout.suggested == Effect("modifier", ANA, -20)


def test_a_beast_does_not_punch():
    assert {key for key in Bout(fighter(FANG), fighter()).offered if "attack" in key} == {"attack:1:main"}


def wrestlers(*lost, **rival):
    injuries = tuple(Injury(limb, "severed") for limb in lost)
    return Bout(fighter(None), fighter(None, injuries=injuries, **rival), martial_arts=True)


@pytest.mark.parametrize(
    ("lost", "face", "held"),
    [
        ("right_arm", RIGHT_ARM, "chest"),
        ("right_leg", RIGHT_LEG, "abdomen"),
        ("left_leg", RIGHT_LEG, "right_leg"),
    ],
)
def test_a_hold_that_rolls_a_severed_limb_takes_the_trunk(lost, face, held):
    bout = wrestlers(lost)
    bout.answer("grapple", BRUNO, dice=[50])
    bout.answer("dodge", dice=[MISS, face])
    assert bout[ANA].hold.part == held


def test_a_parry_offers_no_severed_arm_to_a_grappler():
    bout = wrestlers("left_arm")
    bout.answer("grapple", BRUNO, dice=[50])
    bout.answer("parry_brawl", dice=[50])
    assert bout[ANA].hold.part == "chest"


def test_a_severed_arm_cannot_take_the_rest_of_a_blow():
    whole, maimed = wrestlers(arts=100), wrestlers("left_arm", arts=100)
    for bout, dice in ((whole, [50, CHEST]), (maimed, [50, CHEST, 1])):
        bout.answer("brawl", BRUNO, dice=[50])
        bout.answer("parry_brawl", dice=dice)
    assert (whole.waiting, maimed.waiting) == (("excess", BRUNO), ("turn", BRUNO))


def test_a_critical_parry_cannot_grab_a_severed_limb():
    bout = wrestlers("left_leg")
    bout.idle(1)
    bout.answer("brawl", ANA, dice=[50])
    bout.answer("parry_grapple", dice=[1, CHEST, 1])
    assert bout.offered == {"head", "chest", "abdomen", "right_arm", "left_arm", "right_leg"}


def test_a_hold_ends_when_its_limb_is_severed():
    bout = wrestlers()
    bout.answer("grapple", BRUNO, dice=[50])
    bout.answer("dodge", dice=[MISS, RIGHT_ARM])
    bout.impose(Effect("injury", BRUNO, injury=Injury("right_arm", "severed")))
    assert bout[ANA].hold is None


@pytest.mark.parametrize(("strength", "offered"), [(10, True), (12, False)])
def test_monkeys_leap_is_offered_only_if_it_helps(strength, offered):
    """The special limit of Grapple 60 is 12, which replaces his STR only if that is lower."""
    bout = Bout(fighter(None, style="monkey", str=strength), fighter(None), martial_arts=True)
    bout.answer("grapple", BRUNO, dice=[50])
    bout.answer("dodge", dice=[MISS, CHEST])
    bout.idle(1)
    bout.answer("immobilise", dice=[10] if offered else [10, 100])
    assert ("monkey_leap" in bout.offered) == offered


def test_fatigue_is_never_raised_above_its_full_value():
    bout = Bout()
    bout.impose(Effect("fatigue", ANA, 3), Effect("fatigue", ANA, -10))
    assert (bout[ANA].fatigue, [event.change for event in bout.all(ev.FatigueChanged)]) == (1, [-3, 3])


def test_martial_experience_is_rolled_against_the_values_after_injuries():
    """Each point of DEX is a point of the aptitudes, and so of Grapple and Manoeuvre."""
    hurt = [Injury("left_leg", "broken", "dex", 3)]
    trials = trials_after_fight(fighter().sheet, hurt, ["grapple", "manoeuvre"])
    against = {trial.trait: trial.against for trial in trials}
    assert (against["attack"], against["grapple"], against["manoeuvre"]) == (57, 57, 57)
