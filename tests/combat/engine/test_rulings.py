"""What rulings suggest, and what their effects do."""

import pytest
from msgspec.structs import replace

from combat.engine import events as ev
from combat.engine.decisions import Approval, Option, Proposal, Refusal
from combat.engine.effects import Effect
from tests.combat.engine.bouts import (
    ANA,
    BRUNO,
    CHEST,
    HEAD,
    MISS,
    RIGHT_ARM,
    RIGHT_LEG,
    SWORD,
    Bout,
    fighter,
)
from warriors.rules.body import Injury

SWING = Option("attack", BRUNO, "main")


def against_bare_hands(**changed):
    """Bruno can only dodge, so he is asked nothing."""
    return Bout(fighter(main=replace(SWORD, damage="1d12")), fighter(main=None, **changed))


def attack_skills(bout):
    return [check.skill for check in bout.all(ev.Checked) if check.purpose == "attack"]


@pytest.mark.parametrize(
    ("dice", "effect"),
    [
        ([3], Effect("modifier", ANA, -20, applies="reactions")),
        ([4], Effect("lose_action", ANA)),
        ([5], Effect("lose_action", ANA)),
        ([6], Effect("disarm", ANA)),
        ([7], Effect("disarm", ANA)),
        ([8], Effect("knock_down", ANA)),
        ([9], Effect("knock_down", ANA)),
        ([10, 2], Effect("damage", ANA, 2)),
    ],
)
def test_the_fumble_table(dice, effect):
    bout = Bout()
    bout.attack(BRUNO, 99, *dice)
    assert (bout.waiting, bout.suggested) == (("ruling", None), effect)


def test_a_fumbler_with_nothing_to_drop_attacks_worse():
    bout = Bout(fighter(main=None), fighter())
    bout.attack(BRUNO, 99, 6)
    assert bout.suggested == Effect("modifier", ANA, -20)


@pytest.mark.parametrize(
    ("roll", "dice", "effect"),
    [
        (12, [2], Effect("extra_damage", amount=2)),
        (12, [3], Effect("modifier", ANA, 10)),
        (12, [4], Effect("modifier", BRUNO, -10)),
        (6, [1], Effect("ignore_armour")),
        (6, [2, 5], Effect("extra_damage", amount=5)),
        (6, [3], Effect("knock_down", BRUNO)),
        (6, [4], Effect("modifier", ANA, 20)),
    ],
)
def test_the_advantage_tables_against_a_foe_with_no_weapon(roll, dice, effect):
    bout = against_bare_hands(armour="padding")
    bout.attack(BRUNO, roll, MISS, CHEST, 3, *dice)
    assert bout.suggested == effect


@pytest.mark.parametrize(("answer", "hp"), [("accept", 10), ("change", 11), ("nothing", 12)])
def test_the_referee_accepts_changes_or_rules_nothing(answer, hp):
    bout = against_bare_hands(armour="padding")
    bout.attack(BRUNO, 12, MISS, CHEST, 3, 1)
    bout.answer(answer, effects=(Effect("ignore_armour"),))
    assert bout[BRUNO].hp == hp


@pytest.mark.parametrize(
    ("reaction", "roll", "effect"),
    [
        ("dodge", 10, Effect("modifier", BRUNO, 10)),
        ("dodge", 5, Effect("modifier", BRUNO, 20)),
        ("parry_main", 5, Effect("break_weapon", ANA)),
    ],
)
def test_a_brilliant_defence(reaction, roll, effect):
    bout = Bout()
    bout.attack(BRUNO, 50)
    bout.answer(reaction, dice=[roll])
    assert bout.suggested == effect


@pytest.mark.parametrize(
    ("location", "damage", "injury"),
    [
        (RIGHT_LEG, 7, Injury("right_leg", "broken", "dex", 2, 2)),
        (RIGHT_ARM, 10, Injury("right_arm", "broken", "str", 2, 2)),
        (RIGHT_ARM, 11, Injury("right_arm", "severed", "str", 2, None)),
        (CHEST, 11, Injury("chest", "other", "con", 2, 2)),
        (HEAD, 7, Injury("head", "other", "per", 2, 2)),
    ],
)
def test_grave_wounds(location, damage, injury):
    bout = against_bare_hands()
    bout.attack(BRUNO, 50, MISS, location, damage, 2)
    assert bout.suggested == Effect("injury", BRUNO, injury=injury)


def test_a_broken_arm_drops_its_weapon_and_cannot_take_it_back():
    bout = Bout()
    bout.impose(Effect("injury", ANA, injury=Injury("right_arm", "broken")))
    assert bout[ANA].main.state == "dropped"
    assert bout.offered == {"attack:1:off", "move", "pass", "propose", "yield"}


def test_a_broken_leg_keeps_him_down():
    bout = Bout()
    bout.impose(Effect("injury", ANA, injury=Injury("left_leg", "broken")))
    assert "stand_up" not in bout.offered
    bout.attack(BRUNO, MISS)
    assert attack_skills(bout) == [40]


def test_a_leg_broken_in_an_earlier_fight_costs_on_dodges():
    bout = against_bare_hands(injuries=(Injury("left_leg", "broken"),))
    bout.attack(BRUNO, 50, 30)
    assert (bout.all(ev.Checked)[-1].skill, bout[BRUNO].prone) == (30, False)


@pytest.mark.parametrize(
    ("lasts", "skills"), [("next", [70, 60, 59]), ("rounds", [70, 70, 59]), ("fight", [70, 70, 69])]
)
def test_how_long_a_modifier_lasts_as_fatigue_sets_in(lasts, skills):
    bout = Bout()
    bout.impose(Effect("modifier", ANA, 10, lasts=lasts, rounds=2))
    for _ in skills:
        bout.attack(BRUNO, MISS)
        bout.idle(1)
    assert attack_skills(bout) == skills


def test_bleeding_costs_a_point_a_location_until_it_is_bound():
    bout = Bout()
    bout.impose(*(Effect("bleed", ANA, location=where) for where in ("head", "chest", "head")))
    bout.idle(2)
    bout.answer("bind_wounds")
    bout.idle(1)
    assert bout[ANA].hp == 12


def test_healing_stops_at_full_health():
    bout = Bout()
    bout.impose(Effect("damage", ANA, 3), Effect("heal", ANA, 9))
    assert bout[ANA].hp == 14


@pytest.mark.parametrize(
    "effect",
    [
        Effect("knock_down"),
        Effect("knock_down", 7),
        Effect("heal", ANA, -1),
        Effect("bleed", ANA),
        Effect("reorder", order=(ANA, ANA)),
        Effect("injury", ANA, injury=Injury("head", "other", "per", -3)),
    ],
)
def test_an_impossible_effect_is_refused(effect):
    with pytest.raises(Refusal, match="bad_effect"):
        Bout().impose(effect)


def test_a_feeble_blow_on_plate_heals_nobody():
    bout = Bout(fighter(str=4, siz=8), fighter(main=None, armour="plate"))
    bout.impose(Effect("damage", BRUNO, 5))
    bout.attack(BRUNO, 50, MISS, CHEST, 1, 4)
    assert (bout.all(ev.DamageDealt)[-1].damage, bout[BRUNO].hp) == (0, 9)


@pytest.mark.parametrize(
    ("attempt", "modifier"),
    [
        ({"aim": "chest"}, -10),
        ({"aim": "left_arm"}, -20),
        ({"aim": "head"}, -30),
        ({"charge": True}, -15),
        ({"trip": True}, -20),
        ({"disarm": True}, -30),
        ({"aim": "head", "charge": True, "other": True}, -50),
    ],
)
def test_the_penalty_suggested_for_a_complex_action(attempt, modifier):
    bout = Bout()
    bout.answer("propose", proposal=Proposal(SWING, **attempt))
    assert bout.state.work.approval.modifier == modifier


def test_an_aimed_charge():
    bout = against_bare_hands()
    bout.answer("propose", proposal=Proposal(SWING, aim="head", charge=True))
    bout.answer("accept")
    bout.answer("go_ahead", dice=[20, MISS, 3])
    assert (attack_skills(bout), bout[BRUNO].wounds) == ([20], {"head": (5,)})


@pytest.mark.parametrize(("dodge", "prone"), [(MISS, True), (50, False)])
def test_a_trip_fells_unless_dodged_and_does_no_damage(dodge, prone):
    bout = against_bare_hands()
    bout.answer("propose", proposal=Proposal(SWING, trip=True))
    bout.answer("accept")
    bout.answer("go_ahead", dice=[40, dodge])
    assert (bout[BRUNO].prone, bout[BRUNO].hp) == (prone, 14)


@pytest.mark.parametrize("answers", [["refuse"], ["change", "withdraw"]])
def test_a_proposal_that_comes_to_nothing_costs_no_turn(answers):
    bout = Bout()
    bout.answer("propose", proposal=Proposal(SWING, trip=True))
    for answer in answers:
        bout.answer(answer, approval=Approval(-60))
    assert (bout.waiting, bout.state.round) == (("turn", ANA), 1)


def test_a_proposal_lapses_when_its_target_falls():
    bout = Bout()
    bout.answer("propose", proposal=Proposal(SWING, trip=True))
    bout.impose(Effect("remove", BRUNO))
    assert bout.waiting == ("close", None)
