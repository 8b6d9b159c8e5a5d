"""Exact odds of an attack already rolled, from the functions that the steps use.

They leave out rulings, and assume that each side uses the first technique that fits. A threat and a guard
hold all that the odds depend on, which is what lets them be memoised.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from campaigns.rules.house_rules import SpecialRange
from combat.engine import outcomes
from combat.engine.agenda import AttackKind, Check, Exchange, Outcome
from combat.engine.checking import martial_limit, skill_sum, total
from combat.engine.martial.techniques import at_hand, of_defence
from combat.engine.state import State
from warriors.rules.checks import D100, RANK, SPECIAL_OR_BETTER, Grade, grade
from warriors.rules.dice import Expression, distribution
from warriors.rules.sheet import damage_modifier

# Each amount of damage that can be done, 0 included, with its chance.
Damages = tuple[tuple[int, Fraction], ...]
HARMLESS: Damages = ((0, Fraction(1)),)


class Threat(NamedTuple):
    kind: AttackKind
    grade: Grade
    martial: bool
    technique: str | None
    counterblow: bool
    harmless: bool
    weapon: str
    modifier: Expression
    bonus: int
    armour: int
    magic: int
    defences: tuple[str, ...]
    special_range: SpecialRange


class Guard(NamedTuple):
    reaction: str
    skill: int
    martial_limit: int


class ReactionOdds(NamedTuple):
    """`stops` counts the faces of the d100 that keep the attack off the body, or a grapple from any hold."""

    skill: int
    stops: int
    expected_damage: Fraction


def threat_of(state: State, it: Exchange) -> Threat:
    assert it.attack
    victim = state.fighters[it.defender]
    bonus, armour = outcomes.MIGHTY_DAMAGE if it.mighty else 0, outcomes.worn_armour(victim, "whole")
    magic = victim.protection
    for effect in it.approval.effects if it.approval else ():
        bonus += effect.amount if effect.effect == "extra_damage" else 0
        armour = 0 if effect.effect == "ignore_armour" else armour
        magic = effect.amount if effect.effect == "protect" and effect.on == victim.id else magic
    return Threat(
        it.kind,
        it.attack.grade,
        it.attack.martial,
        it.technique,
        it.counterblow,
        it.kind == "grapple" or bool(it.approval and it.approval.harmless),
        outcomes.weapon_dice(state, it),
        damage_modifier(state.fighters[it.attacker].sheet.characteristics, state.rules),
        bonus,
        armour,
        magic,
        at_hand(state, it.defender),
        state.rules.special_range,
    )


def guard_of(state: State, it: Exchange, reaction: str) -> Guard:
    halved = outcomes.has("halves_reaction", it.technique)
    parts = skill_sum(state, it.defender, "reaction", reaction, None, outcomes.reaction_bonus(it), halved)
    return Guard(reaction, total(parts), martial_limit(state, it.defender, reaction))


def of_reaction(state: State, it: Exchange, reaction: str) -> ReactionOdds:
    return against(threat_of(state, it), guard_of(state, it, reaction))


@lru_cache(maxsize=4096)
def check_faces(skill: int, martial: int, special_range: SpecialRange) -> tuple[tuple[Check, int], ...]:
    """Each way that a check can fall, with how many faces give it."""
    grades = ((roll, grade(roll, skill, special_range)) for roll in D100)
    return tuple(Counter(Check(name, RANK[name] > 0 and roll <= martial) for roll, name in grades).items())


@lru_cache(maxsize=4096)
def blow_damages(threat: Threat, outcome: Outcome, defence_technique: str | None) -> tuple[Damages, Fraction]:
    """What a blow does once the reaction is known, and the mean of that."""
    if outcome.result != "reached" or threat.harmless:
        return HARMLESS, Fraction()
    dice, use = outcomes.blow_dice(
        threat.kind, threat.weapon, threat.martial, threat.technique, outcome.grade
    )
    technique = threat.technique if outcome.grade in SPECIAL_OR_BETTER else None
    keys = tuple(key for key in (technique, defence_technique) if key)
    armour = outcomes.counted(threat.armour, use)
    ways: Counter[int] = Counter()
    for rolled, count in distribution(dice + threat.modifier):
        ways[outcomes.damage(rolled + threat.bonus, outcome.absorbed, armour, threat.magic, keys)[0]] += count
    every = ways.total()
    mean = Fraction(sum(damage * count for damage, count in ways.items()), every)
    return tuple((damage, Fraction(count, every)) for damage, count in ways.items()), mean


@lru_cache(maxsize=4096)
def reaction_ways(threat: Threat, guard: Guard | None) -> Mapping[tuple[Outcome, str | None], int]:
    """The faces of the reaction's d100, by their outcome and the technique that they set off."""
    if not guard:
        return Counter({(outcomes.outcome(threat.grade, None, None), None): len(D100)})
    ways: Counter[tuple[Outcome, str | None]] = Counter()
    for defence, faces in check_faces(guard.skill, guard.martial_limit, threat.special_range):
        fit = of_defence(
            threat.defences, threat.kind, threat.counterblow, threat.grade, guard.reaction, defence
        )
        technique = fit[0] if fit else None
        ways[outcomes.outcome(threat.grade, guard.reaction, defence, technique), technique] += faces
    return ways


@lru_cache(maxsize=16384)
def against(threat: Threat, guard: Guard | None) -> ReactionOdds:
    safe = ("avoided",) if threat.kind == "grapple" else ("avoided", "blocked", "partial")
    ways = reaction_ways(threat, guard)
    stops = sum(faces for (outcome, _), faces in ways.items() if outcome.result in safe)
    lost = sum(
        faces * blow_damages(threat, *way)[1] for way, faces in ways.items() if way[0].result == "reached"
    )
    return ReactionOdds(guard.skill if guard else 0, stops, Fraction(lost, len(D100)))


@lru_cache(maxsize=4096)
def damages(threat: Threat, guard: Guard | None) -> Damages:
    ways = reaction_ways(threat, guard)
    return mixed([(faces, blow_damages(threat, *way)[0]) for way, faces in ways.items()])


def mixed(parts: list[tuple[int, Damages]]) -> Damages:
    """The chance of each damage, given how many faces of a d100 lead to each of the `parts`.

    It counts in whole numbers, since adding fractions is slow.
    """
    common = lcm(*(chance.denominator for _faces, part in parts for _damage, chance in part))
    ways: dict[int, int] = defaultdict(int)
    for faces, part in parts:
        for damage, chance in part:
            ways[damage] += faces * chance.numerator * (common // chance.denominator)
    return tuple((damage, Fraction(count, common * len(D100))) for damage, count in ways.items())


@lru_cache(maxsize=16384)
def reflex(threat: Threat, guards: tuple[Guard, ...]) -> Guard | None:
    """The fewest expected hit points lost; among equals the likeliest to stop it, then the first."""

    def cost(guard: Guard) -> tuple[Fraction, int]:
        odds = against(threat, guard)
        return odds.expected_damage, -odds.stops

    return min(guards, key=cost, default=None)
