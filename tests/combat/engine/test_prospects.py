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
from combat.engine import prospects
from combat.engine.agenda import Exchange, Ruling
from combat.engine.decide import perform
from combat.engine.decisions import Answer, Approval, Option
from combat.engine.effects import Effect
from combat.engine.policy import sensible
from combat.engine.simulation import FastDice
from combat.engine.state import Terms
from tests.combat.engine.bouts import ANA, BRUNO, SHIELD, Bout, fighter

ATTACK = Option("attack", BRUNO, "main")
MISSED = -1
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


def played(state, action, dice):
    """The damage that Ana's action does to Bruno, and whether any of it reached him."""
    state, log = perform(state, Answer(state.decision.id, action), dice)
    while isinstance(state.work, Exchange | Ruling):
        option = Option("nothing") if state.decision.who is None else sensible(state)
        state, events = perform(state, Answer(state.decision.id, option), dice)
        log += events
    blows = [event.damage for event in log if isinstance(event, ev.DamageDealt) and event.blow.on == BRUNO]
    return sum(blows), bool(blows or (action.do == "grapple" and state.fighters[ANA].hold))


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
    action, dice, trials = Option(do, BRUNO), FastDice(random.Random(do + rival).random), 3000

    odds = prospects.of_action(state, ANA, action)
    results = [played(state, action, dice) for _ in range(trials)]

    seen = [sum(hit for _, hit in results), *(sum(dealt >= n for dealt, _ in results) for n in (1, 5))]
    for count, chance in zip(seen, odds[:3], strict=True):
        assert abs(count / trials - chance) <= 4 * sqrt(chance * (1 - chance) / trials)
    mean = sum(dealt for dealt, _ in results) / trials
    spread = sqrt(sum((dealt - mean) ** 2 for dealt, _ in results) / trials)
    assert abs(mean - odds.expected_damage) <= 4 * spread / sqrt(trials)
