"""Exact odds of a follow-up on a hold, or of breaking free, from the functions that its steps use."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from combat.engine import outcomes
from combat.engine.agenda import Wrestle
from combat.engine.checking import martial_limit, skill_sum, total
from combat.engine.martial import falls, wrestling
from combat.engine.odds import check_faces
from combat.engine.state import ArmourUse, State, Sum
from warriors.rules.checks import D100, RANK, SPECIAL_OR_BETTER
from warriors.rules.dice import Expression, distribution
from warriors.rules.sheet import damage_modifier


def of_wrestle(state: State, it: Wrestle) -> tuple[Fraction, dict[int, Fraction]]:
    """The chance that it comes off, and that of each amount of damage from a blow that it deals."""
    works = Fraction()
    damages: dict[int, Fraction] = defaultdict(Fraction)
    for rolled, share in _successes(state, it):
        dice: Expression | None = None
        armour: ArmourUse = "whole"
        if it.do == "hurt":
            blow, dice = wrestling.hurting(state, rolled)
            armour = blow.armour
        elif (parts := wrestling.resistance(state, rolled)) is not None:
            share *= _passes(parts)
        works += share
        if it.do == "throw":
            dice, share = wrestling.throw_dice(rolled), share * _falls_badly(state, it.foe)
        for damage, chance in _damages(state, it, dice, armour) if dice else ():
            damages[damage] += share * chance
    return works, damages


def _successes(state: State, it: Wrestle) -> Iterator[tuple[Wrestle, Fraction]]:
    """Each way that the check can succeed, with the first technique that fits it."""
    skill = total(skill_sum(state, it.who, "attack", it.do))
    for check, faces in check_faces(skill, martial_limit(state, it.who, it.do), state.rules.special_range):
        if RANK[check.grade]:
            rolled = replace(it, check=replace(check, skill=skill))
            technique = next(iter(wrestling.techniques_for(state, rolled)), None)
            yield replace(rolled, technique=technique), Fraction(faces, len(D100))


def _passes(parts: Sum) -> Fraction:
    return Fraction(min(total(parts), len(D100)), len(D100))


def _falls_badly(state: State, who: int) -> Fraction:
    acrobatics = total(skill_sum(state, who, "landing", "acrobatics"))
    ways = check_faces(acrobatics, 0, state.rules.special_range)
    clumsy = sum(faces for check, faces in ways if check.grade not in SPECIAL_OR_BETTER)
    return (1 - _passes(falls.footing(state, who, thrown=True))) * Fraction(clumsy, len(D100))


def _damages(state: State, it: Wrestle, dice: Expression, use: ArmourUse) -> Iterator[tuple[int, Fraction]]:
    victim = state.fighters[it.foe]
    armour = outcomes.worn_armour(victim, use)
    totals = distribution(dice + damage_modifier(state.fighters[it.who].sheet.characteristics, state.rules))
    every = sum(count for _, count in totals)
    for rolled, count in totals:
        yield outcomes.damage(rolled, 0, armour, victim.protection, ())[0], Fraction(count, every)
