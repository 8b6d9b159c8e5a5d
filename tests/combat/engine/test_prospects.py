"""The odds beside an option: exactly against icepool for the core, and against play for the martial arts."""

import random
from fractions import Fraction
from itertools import product
from math import sqrt

import icepool
import pytest
from icepool import d4, d6, d8, d100
from msgspec.structs import replace

from combat.engine import events as ev
from combat.engine import options, prospects
from combat.engine.agenda import Exchange, Ruling, Wrestle
from combat.engine.decide import perform
from combat.engine.decisions import Answer, Approval, Option
from combat.engine.effects import Effect
from combat.engine.evolve import evolve
from combat.engine.policy import sensible
from combat.engine.simulation import FastDice
from combat.engine.state import Hold, Terms
from tests.combat.engine.bouts import ANA, BRUNO, SHIELD, Bout, fighter

ATTACK = Option("attack", BRUNO, "main")
MISSED = -1
TRIALS = 3000
# Points, dodge penalty and parry penalty, from the rulebook.
ARMOURS = {None: (0, 0, 0), "hard_leather": (3, 5, 0), "ring_mail": (5, 15, 10), "plate": (8, 30, 25)}
# By STR, at SIZ 14.
MODIFIERS = {10: 0, 14: d4, 20: d6}


def rank(roll, skill):
    if roll > skill or roll >= (96 if skill < 50 else 98):
        return 0
    return 1 + sum(roll <= skill // part for part in (2, 5, 10))


def by_icepool(attack, defence, armour, shield, strength):
    points, dodging, parrying = ARMOURS[armour]
    blow = (d8 + MODIFIERS[strength] - points).map(lambda damage: max(0, damage))

    def met(level):
        if not level:
            return MISSED
        stops = [d100.map(lambda roll: rank(roll, max(0, defence - dodging)) >= level)]
        if shield:
            stops.append(d100.map(lambda roll: rank(roll, max(0, defence + 15 - parrying)) > 0))
        return max(stops, key=lambda die: die.probability(True)).if_else(MISSED, blow)

    return icepool.map(met, d100.map(lambda roll: rank(roll, attack)))


@pytest.mark.parametrize(
    ("attack", "defence", "armour", "shield", "strength"),
    list(product((7, 49, 60, 130), (0, 50, 110), ARMOURS, (False, True), MODIFIERS))[::3],
)
def test_the_odds_of_an_attack_agree_exactly_with_icepool(attack, defence, armour, shield, strength):
    foe = fighter(None, SHIELD if shield else None, armour, defence=defence, con=4, siz=10)
    state = Bout(fighter(str=strength), foe).state
    damage = by_icepool(attack, defence, armour, shield, strength)

    odds = prospects.of_action(state, ANA, ATTACK, Approval(attack - 60))

    fells = damage.probability(">=", 5)  # From 7 HP to 2.
    expected = damage.map(lambda dealt: max(0, dealt)).mean()
    assert odds == (damage.probability(">=", 0), damage.probability(">=", 1), fells, fells, expected)


def test_at_first_blood_any_wound_ends_it_and_in_a_melee_one_fall_does_not():
    duel = prospects.of_action(Bout(terms=Terms(first_blood=True)).state, ANA, ATTACK)
    melee = prospects.of_action(Bout(fighter(), fighter(con=4, siz=4), fighter()).state, ANA, ATTACK)
    assert duel.ends == duel.wounds > 0
    assert melee.ends == 0 < melee.fells


def test_the_odds_of_a_reaction_are_of_the_blow_already_rolled():
    bout = Bout(fighter(), fighter(con=4, siz=10))
    bout.attack(BRUNO, 20)
    through = Fraction(75, 100)
    odds = prospects.of_reaction(bout.state, bout.state.work, "dodge")
    assert odds == (through, through, through / 2, through / 2, through * Fraction(9, 2))


@pytest.mark.parametrize(
    ("harmless", "effect", "fells", "mean"),
    [
        (True, Effect("damage", BRUNO, 20), 1, 20),
        (True, Effect("remove", BRUNO), 1, 0),
        # From 14 HP to 2 takes 12, so the d8 must show 6 or more.
        (False, Effect("damage", BRUNO, 6), Fraction(3, 8), Fraction(21, 2)),
        (False, Effect("protect", BRUNO, 7), 0, Fraction(1, 8)),
    ],
)
def test_the_odds_count_the_effects_that_were_ruled(harmless, effect, fells, mean):
    state = Bout(fighter(), fighter(None, defence=0)).state
    odds = prospects.of_action(state, ANA, ATTACK, Approval(harmless=harmless, effects=(effect,)))
    hits = Fraction(60, 100)
    assert (odds.hits, odds.fells, odds.ends) == (hits, hits * fells, hits * fells)
    assert odds.expected_damage == hits * mean


def played(state, action, dice):
    """The damage that Ana's action does to Bruno, and whether any of it reached him."""
    state, log = perform(state, Answer(state.decision.id, action), dice)
    while isinstance(state.work, Exchange | Ruling | Wrestle):
        option = Option("nothing") if state.decision.who is None else sensible(state)
        state, events = perform(state, Answer(state.decision.id, option), dice)
        log += events
    blows = [event.damage for event in log if isinstance(event, ev.DamageDealt) and event.blow.on == BRUNO]
    took = any(isinstance(event, ev.HoldChanged | ev.Thrown) for event in log)
    return sum(blows), bool(blows or took or (action.do == "grapple" and state.fighters[ANA].hold))


def assert_agree(odds, results):
    """Within four standard errors."""
    seen = [sum(hit for _, hit in results), *(sum(dealt >= n for dealt, _ in results) for n in (1, 5))]
    for count, chance in zip(seen, odds[:3], strict=True):
        assert abs(count / TRIALS - chance) <= 4 * sqrt(chance * (1 - chance) / TRIALS)
    mean = sum(dealt for dealt, _ in results) / TRIALS
    spread = sqrt(sum((dealt - mean) ** 2 for dealt, _ in results) / TRIALS)
    assert abs(mean - odds.expected_damage) <= 4 * spread / sqrt(TRIALS)


@pytest.mark.parametrize(
    ("do", "style", "rival"),
    [
        ("brawl", "snake", "dragon"),
        ("brawl", "leopard", "crane"),
        ("mighty_blow", "crane", "monkey"),
        ("flurry", "tiger", "crane"),
        ("grapple", None, "crane"),
    ],
)
def test_martial_odds_agree_with_play(do, style, rival):
    foe = fighter(None, None, "soft_leather", rival, arts=130, defence=70, con=4, siz=10)
    bout = Bout(fighter(None, style=style, arts=45, str=14), foe, martial_arts=True)
    bout.impose(Effect("modifier", ANA, 40), Effect("modifier", BRUNO, -20, applies="reactions"))
    state = replace(bout.state, setup=replace(bout.state.setup, suggestions=False))
    action, dice = Option(do, BRUNO), FastDice(random.Random(do + rival).random)
    odds = prospects.of_action(state, ANA, action)
    assert_agree(odds, [played(state, action, dice) for _ in range(TRIALS)])


def holding(part, style=None, rival=None, arts=45, armour="soft_leather"):
    """Ana, who has STR 14 and so adds 1d4, holds Bruno, who has 7 HP."""
    foe = fighter(None, None, armour, rival, con=4, siz=10)
    state = Bout(fighter(None, style=style, arts=arts, str=14), foe, martial_arts=True).state
    state = replace(state, setup=replace(state.setup, suggestions=False))
    state = evolve(state, ev.HoldTaken(ANA, Hold(BRUNO, part)))
    return replace(state, decision=replace(state.decision, options=options.actions(state, ANA)))


def test_the_odds_of_a_plain_hurt_and_throw():
    state = holding("chest", arts=0, armour=None)
    hurt, throw = (prospects.of_action(state, ANA, Option(do)) for do in ("hurt", "throw"))
    # At 60: 12 faces are special or better, and roll the d4 twice; 48 more roll it once.
    assert (hurt.hits, hurt.expected_damage) == (Fraction(60, 100), Fraction(12 * 15 + 48 * 10, 200))
    # 14 + 10 against 10 + 10 is 70, or 95 on a special; a critical needs no roll.
    thrown = Fraction(6 * 100 + 6 * 95 + 48 * 70, 100 * 100)
    # He lands on his DEX of 10, or else on a special Acrobatics, 12.
    assert (throw.hits, throw.wounds) == (thrown, thrown * Fraction(90 * 88, 100 * 100))


@pytest.mark.parametrize(
    ("do", "part", "style", "rival"),
    [
        ("hurt", "head", None, None),
        ("hurt", "chest", "bear", None),
        ("hurt", "right_leg", "mantis", None),
        ("throw", "chest", "bear", "monkey"),
        ("immobilise", "chest", "monkey", None),
    ],
)
def test_the_odds_of_a_follow_up_agree_with_play(do, part, style, rival):
    state, dice = holding(part, style, rival), FastDice(random.Random(do + part).random)
    odds = prospects.of_action(state, ANA, Option(do))
    assert_agree(odds, [played(state, Option(do), dice) for _ in range(TRIALS)])


def test_the_odds_of_breaking_free():
    escape = prospects.of_action(holding("chest", armour=None), BRUNO, Option("break_free", ANA))
    # At 60, with STR 10 against 14: 30 on 48 faces, 55 on the 6 specials, and the 6 criticals need no roll.
    assert (escape.hits, escape.wounds) == (Fraction(48 * 30 + 6 * 55 + 6 * 100, 100 * 100), 0)
