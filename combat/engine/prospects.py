"""Exact odds of an option on the decision form, before any of its dice are rolled.

A rival is assumed to react by reflex, so they say nothing of his player's private choices. They count a
complex action's effects. They leave out rulings still to come, and what an exchange sets off afterwards: a
free follow-up, a cut from a blade caught, falls, bleeding, asphyxia, free attacks and counterblows.
"""

from collections import defaultdict
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from msgspec.structs import replace

from combat.engine import events as ev
from combat.engine import odds, options, outcomes, rulings, stunts
from combat.engine.actions import exchanges, wrestle_of
from combat.engine.agenda import Exchange
from combat.engine.checking import martial_limit, skill_sum, spent_by, total
from combat.engine.decisions import Approval, Option
from combat.engine.dice import Die
from combat.engine.evolve import evolve
from combat.engine.harm import STANDS_FROM
from combat.engine.martial.techniques import of_attack
from combat.engine.play import Play
from combat.engine.state import State
from combat.engine.wrestling_odds import of_wrestle
from warriors.rules.checks import D100, RANK


class Prospects(NamedTuple):
    """The chances that it reaches the body or takes a hold, costs hit points, fells, and ends the fight."""

    hits: Fraction
    wounds: Fraction
    fells: Fraction
    ends: Fraction
    expected_damage: Fraction


class _Attack(NamedTuple):
    """`damages` and `stopped` are those of a successful check, and so add up to `1 - fails` at most."""

    fails: Fraction
    stopped: Fraction
    damages: dict[int, Fraction]


def of_action(state: State, who: int, action: Option, approval: Approval | None = None) -> Prospects | None:
    """None for an action that is neither an attack nor wrestling."""
    if wrestle := wrestle_of(state, who, action):
        return _summed(state, wrestle.foe, *of_wrestle(state, wrestle))
    if not (attacks := exchanges(state, who, action, approval or stunts.terms_of(state, action))):
        return None
    if (hold := state.fighters[who].hold) and hold.state != "held":
        state = evolve(state, ev.HoldChanged(who, hold.on, "held"))
    first = _attack(state, attacks[0])
    if len(attacks) > 1:
        return _flurry(state, attacks[1], first)
    return _summed(
        state, attacks[0].defender, 1 - first.fails - first.stopped, first.damages, attacks[0].approval
    )


def of_reaction(state: State, it: Exchange, reaction: str) -> Prospects:
    """What the attack that has been rolled will do to him, if he reacts so."""
    threat, guard = odds.threat_of(state, it), odds.guard_of(state, it, reaction)
    hits = 1 - Fraction(odds.against(threat, guard).stops, len(D100))
    return _summed(state, it.defender, hits, dict(odds.damages(threat, guard)), it.approval)


def _attack(state: State, it: Exchange) -> _Attack:
    skill = total(skill_sum(state, it.attacker, "attack", it.skill, it.hand, outcomes.attack_bonus(it)))
    reactions = options.reactions(state, it.defender)
    fails = stopped = 0
    parts = []
    # The roll changes the defender's skills only through the technique that it sets off.
    guards: dict[str | None, tuple[odds.Guard, ...]] = {}
    for check, faces in odds.check_faces(
        skill, martial_limit(state, it.attacker, it.skill), state.rules.special_range
    ):
        if not RANK[check.grade]:
            fails += faces
            continue
        rolled = replace(it, attack=check)
        rolled = replace(rolled, technique=next(iter(of_attack(state, rolled)), None))
        threat = odds.threat_of(state, rolled)
        if rolled.technique not in guards:
            guards[rolled.technique] = tuple(odds.guard_of(state, rolled, reaction) for reaction in reactions)
        guard = odds.reflex(threat, guards[rolled.technique])
        stopped += faces * odds.against(threat, guard).stops
        parts.append((faces, odds.damages(threat, guard)))
    return _Attack(Fraction(fails, len(D100)), Fraction(stopped, len(D100) ** 2), dict(odds.mixed(parts)))


def _after_check(state: State, who: int, purpose: ev.Purpose) -> State:
    fighter = state.fighters[who]
    spent = spent_by(fighter, purpose)
    kept = replace(fighter, modifiers=tuple(one for n, one in enumerate(fighter.modifiers) if n not in spent))
    return replace(state, fighters=tuple(kept if one is fighter else one for one in state.fighters))


def _flurry(state: State, it: Exchange, first: _Attack) -> Prospects:
    """The second attack comes only if he still stands, and without the modifiers that the first used up."""
    missed = _after_check(state, it.attacker, "attack")
    met = _after_check(missed, it.defender, "reaction")
    after_miss = first if missed == state else _attack(missed, it)
    after_met = after_miss if met == missed else _attack(met, it)
    to_fell = _to_fell(state, it.defender)
    damages: dict[int, Fraction] = defaultdict(Fraction)
    starts = [(0, first.fails, after_miss), *((n, chance, after_met) for n, chance in first.damages.items())]
    for dealt, chance, second in starts:
        damages[dealt] += chance if dealt >= to_fell else chance * second.fails
        for more, also in second.damages.items() if dealt < to_fell else ():
            damages[dealt + more] += chance * also
    untouched = first.fails * (after_miss.fails + after_miss.stopped)
    untouched += first.stopped * (after_met.fails + after_met.stopped)
    return _summed(state, it.defender, 1 - untouched, damages)


def _to_fell(state: State, who: int) -> int:
    return state.fighters[who].hp - STANDS_FROM + 1


def _summed(
    state: State, victim: int, hits: Fraction, damages: dict[int, Fraction], approval: Approval | None = None
) -> Prospects:
    """`damages` are the blow's. An `approval`'s effects come before it, whenever the attack hits."""
    after = _after_effects(state, approval) if approval and approval.effects else state
    lost = state.fighters[victim].hp - after.fighters[victim].hp
    common = lcm(*(chance.denominator for chance in damages.values()))
    ways = {damage: chance.numerator * (common // chance.denominator) for damage, chance in damages.items()}

    def chance_of(least: int) -> Fraction:
        return Fraction(sum(count for damage, count in ways.items() if damage >= least), common)

    draws_blood = chance_of(1)
    fells = chance_of(_to_fell(after, victim)) if after.fighters[victim].standing else hits
    others = {one.side for one in after.fighters if one.standing and one.id != victim}
    ends = fells if len(others) <= 1 else Fraction()
    if len({one.side for one in after.fighters if one.standing}) <= 1:
        ends = hits
    elif state.setup.terms.first_blood:
        ends = max(ends, draws_blood)
    expected = Fraction(sum(damage * count for damage, count in ways.items()), common) + hits * lost
    return Prospects(hits, hits if lost > 0 else chance_of(1 - lost), fells, ends, expected)


def _after_effects(state: State, approval: Approval) -> State:
    play = Play(state, _NoDice())
    rulings.apply(play, approval.effects)
    return play.state


class _NoDice:
    def roll(self, who: int, purpose: str, sides: int) -> Die:
        raise AssertionError("An effect rolls no dice.")
