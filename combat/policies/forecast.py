"""Quick estimates of what an action should do, for choosing among many.

They follow `engine/prospects.py`, in floats, and remember each step so that a turn takes well under a
millisecond. They read only the fight's state, all of which is public.
"""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.rules.house_rules import SpecialRange
from combat.engine import odds, options, outcomes
from combat.engine.agenda import Check, Exchange, Outcome, Wrestle
from combat.engine.checking import martial_limit, skill_sum, total
from combat.engine.harm import STANDS_FROM
from combat.engine.martial.techniques import of_attack
from combat.engine.martial.wrestling import HURT_DIE
from combat.engine.state import State
from combat.engine.wrestling_odds import of_wrestle
from warriors.rules.checks import D100, RANK, SPECIAL_OR_BETTER
from warriors.rules.dice import Expression, distribution
from warriors.rules.sheet import damage_modifier

# A foe left standing takes a whole further blow, however few hit points he has.
# So felling him counts as this many more.
FINISH = 2.5

# A fighter's reactions, each with its skill before the floor of 0, and its martial limit.
Reactions = tuple[tuple[str, int, int], ...]


class Forecast(NamedTuple):
    """The chances of hitting and of felling, and the expected share of the hit points that keep him up."""

    hits: float = 0.0
    fells: float = 0.0
    share: float = 0.0


class AttackEstimate(NamedTuple):
    """An attack before any stunt: its skill before the floor of 0, and what its blow would be."""

    skill: int
    martial_limit: int
    threat: odds.Threat
    # The technique that a special or better would set off.
    technique: str | None


def to_fell(state: State, who: int) -> int:
    return state.fighters[who].hp - STANDS_FROM + 1


def attack_of(state: State, it: Exchange) -> AttackEstimate:
    parts = skill_sum(state, it.attacker, "attack", it.skill, it.hand, outcomes.attack_bonus(it))
    special = replace(it, attack=Check("special"))
    return AttackEstimate(
        sum(amount for _, amount in parts),
        martial_limit(state, it.attacker, it.skill),
        odds.threat_of(state, special),
        next(iter(of_attack(state, special)), None),
    )


def reactions_of(state: State, who: int) -> Reactions:
    return tuple(
        (
            name,
            sum(amount for _, amount in skill_sum(state, who, "reaction", name)),
            martial_limit(state, who, name),
        )
        for name in options.reactions(state, who)
    )


def of_attack_on(attack: AttackEstimate, reactions: Reactions, reaction_bonus: int, hp: int) -> Forecast:
    """`hp` is the damage that would fell the defender, who reacts by reflex."""
    met = _met(attack.threat, attack.technique, reactions, reaction_bonus, hp)
    hits = fells = damage = 0.0
    for check, chance in _successes(max(0, attack.skill), attack.martial_limit, attack.threat.special_range):
        through, felling, dealt = met[check]
        hits += chance * through
        fells += chance * felling
        damage += chance * dealt
    return Forecast(hits, fells, _share(damage, fells, hp))


def of_wrestling(state: State, it: Wrestle) -> Forecast:
    works, damages = of_wrestle(state, it)
    hp = to_fell(state, it.foe)
    fells, dealt = _capped(tuple(damages.items()), hp)
    return Forecast(float(works), fells, _share(dealt, fells, hp))


def of_hurting(state: State, who: int, foe: int) -> float:
    """The share that hurting a held foe should take, leaving out specials and techniques."""
    attacker, victim = state.fighters[who], state.fighters[foe]
    skill = min(total(skill_sum(state, who, "attack", "hurt")), len(D100))
    martial = min(skill, martial_limit(state, who, "hurt"))
    modifier = damage_modifier(attacker.sheet.characteristics, state.rules)
    stopped, hp = outcomes.worn_armour(victim, "half") + victim.protection, to_fell(state, foe)
    plain, trained = (
        _hurt_share(HURT_DIE[is_martial], modifier, stopped, hp) for is_martial in (False, True)
    )
    return ((skill - martial) * plain + martial * trained) / len(D100)


@lru_cache(maxsize=1024)
def _hurt_share(die: int, modifier: Expression, stopped: int, hp: int) -> float:
    totals = distribution(Expression((die,)) + modifier)
    every = sum(count for _, count in totals)
    fells, dealt = _capped(tuple((max(0, n - stopped), Fraction(count, every)) for n, count in totals), hp)
    return _share(dealt, fells, hp)


def _share(damage: float, fells: float, hp: int) -> float:
    return (damage + FINISH * fells) / (hp + FINISH)


class _Met(dict[Check, tuple[float, float, float]]):
    """By the attack's check: the chances of getting past the reflex and of felling, and the mean damage."""

    def __init__(
        self, threat: odds.Threat, technique: str | None, reactions: Reactions, bonus: int, hp: int
    ) -> None:
        self.threat, self.technique, self.hp = threat, technique, hp
        self.guards = [odds.Guard(name, max(0, skill + bonus), limit) for name, skill, limit in reactions]

    def __missing__(self, check: Check) -> tuple[float, float, float]:
        technique = self.technique if check.grade in SPECIAL_OR_BETTER else None
        threat, kind = _rolled(self.threat, check, technique)
        halves = technique and outcomes.has("halves_reaction", technique)
        guards = [one._replace(skill=one.skill // 2) for one in self.guards] if halves else self.guards
        choices = []
        for guard in guards or (None,):
            mean = through = fells = dealt = 0.0
            for outcome, defence_technique, chance in _ways_through(kind, guard):
                whole, felling, capped = _blow(threat, outcome, defence_technique, self.hp)
                mean, through = mean + chance * whole, through + chance
                fells, dealt = fells + chance * felling, dealt + chance * capped
            choices.append((mean, through, fells, dealt))
        self[check] = min(choices)[1:]
        return self[check]


_met = lru_cache(maxsize=8192)(_Met)


@lru_cache(maxsize=8192)
def _rolled(threat: odds.Threat, check: Check, technique: str | None) -> tuple[odds.Threat, odds.Threat]:
    """The threat with that check, and the same with nothing of its blow, which no reaction depends on."""
    rolled = threat._replace(grade=check.grade, martial=check.martial, technique=technique)
    return rolled, rolled._replace(
        harmless=True, weapon="", modifier=Expression(), bonus=0, armour=0, magic=0
    )


@lru_cache(maxsize=16384)
def _ways_through(
    threat: odds.Threat, guard: odds.Guard | None
) -> tuple[tuple[Outcome, str | None, float], ...]:
    through = ("reached", "blocked", "partial") if threat.kind == "grapple" else ("reached",)
    ways = odds.reaction_ways(threat, guard).items()
    return tuple((*way, faces / len(D100)) for way, faces in ways if way[0].result in through)


@lru_cache(maxsize=8192)
def _blow(
    threat: odds.Threat, outcome: Outcome, technique: str | None, hp: int
) -> tuple[float, float, float]:
    damages, mean = odds.blow_damages(threat, outcome, technique)
    return float(mean), *_capped(damages, hp)


def _capped(damages: odds.Damages, hp: int) -> tuple[float, float]:
    """The chance of dealing `hp`, and the mean damage with any beyond that left out."""
    fells = dealt = 0.0
    for damage, fraction in damages:
        chance = fraction.numerator / fraction.denominator
        fells += chance * (damage >= hp)
        dealt += chance * min(damage, hp)
    return fells, dealt


@lru_cache(maxsize=4096)
def _successes(skill: int, martial: int, special_range: SpecialRange) -> tuple[tuple[Check, float], ...]:
    ways = odds.check_faces(skill, martial, special_range)
    return tuple((check, faces / len(D100)) for check, faces in ways if RANK[check.grade])
