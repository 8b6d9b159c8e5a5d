"""Exact odds of an attack already rolled, from the functions that the steps use. Rulings are left out."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from campaigns.house_rules import SpecialRange
from combat.engine import outcomes
from combat.engine.agenda import Check, Exchange, Outcome
from combat.engine.checking import martial_limit, skill_sum, total
from combat.engine.martial.techniques import of_defence
from combat.engine.state import State
from warriors.rules.checks import D100, RANK, SPECIAL_OR_BETTER, grade
from warriors.rules.dice import Expression, distribution
from warriors.rules.sheet import damage_modifier


class ReactionOdds(NamedTuple):
    """`stops` counts the faces of the d100 that keep the attack off the body, or a grapple from any hold."""

    skill: int
    stops: int
    expected_damage: Fraction


@lru_cache(maxsize=4096)
def check_faces(skill: int, martial: int, special_range: SpecialRange) -> tuple[tuple[Check, int], ...]:
    """Each way that a check can fall, with how many faces give it."""
    grades = ((roll, grade(roll, skill, special_range)) for roll in D100)
    return tuple(Counter(Check(name, RANK[name] > 0 and roll <= martial) for roll, name in grades).items())


@lru_cache(maxsize=4096)
def _mean_damage(dice: Expression, absorbed: int, armour: int, magic: int, keys: tuple[str, ...]) -> Fraction:
    totals = distribution(dice)
    dealt = sum(ways * outcomes.damage(rolled, absorbed, armour, magic, keys)[0] for rolled, ways in totals)
    return Fraction(dealt, sum(ways for _, ways in totals))


def _expected_damage(state: State, it: Exchange, outcome: Outcome, defence_technique: str | None) -> Fraction:
    if outcome.result != "reached" or it.kind == "grapple" or (it.approval and it.approval.harmless):
        return Fraction()
    dice, armour = outcomes.attack_dice(state, it, outcome.grade)
    bonus = outcomes.MIGHTY_DAMAGE if it.mighty else 0
    for effect in it.approval.effects if it.approval else ():
        bonus += effect.amount if effect.effect == "extra_damage" else 0
        armour = "none" if effect.effect == "ignore_armour" else armour
    dice += damage_modifier(state.fighters[it.attacker].sheet.characteristics, state.rules) + Expression(
        (), bonus
    )
    technique = it.technique if outcome.grade in SPECIAL_OR_BETTER else None
    keys = tuple(key for key in (technique, defence_technique) if key)
    victim = state.fighters[it.defender]
    return _mean_damage(dice, outcome.absorbed, outcomes.worn_armour(victim, armour), victim.protection, keys)


def of_reaction(state: State, it: Exchange, reaction: str) -> ReactionOdds:
    """It assumes that he uses the first technique that fits."""
    assert it.attack
    halved = outcomes.has("halves_reaction", it.technique)
    skill = total(skill_sum(state, it.defender, "reaction", reaction, halved=halved))
    ways: Counter[tuple[Outcome, str | None]] = Counter()
    for defence, faces in check_faces(
        skill, martial_limit(state, it.defender, reaction), state.rules.special_range
    ):
        technique = next(iter(of_defence(state, it, reaction, defence)), None)
        ways[outcomes.outcome(it.attack.grade, reaction, defence, technique), technique] += faces
    safe = ("avoided",) if it.kind == "grapple" else ("avoided", "blocked", "partial")
    stops = sum(faces for (outcome, _), faces in ways.items() if outcome.result in safe)
    lost = sum(
        faces * _expected_damage(state, it, *way) for way, faces in ways.items() if way[0].result == "reached"
    )
    return ReactionOdds(skill, stops, Fraction(lost, len(D100)))
