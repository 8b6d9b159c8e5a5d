"""What a reaction makes of an attack, and what a blow does. The steps and the odds share these."""

from functools import lru_cache

from combat.engine.agenda import AttackKind, Check, Exchange, Outcome
from combat.engine.checking import NATURAL_PARRIES, PARRY_HAND
from combat.engine.decisions import Approval
from combat.engine.state import ArmourUse, Fighter, State, Sum
from warriors.rules.checks import RANK, SPECIAL_OR_BETTER, SUCCESS_OF_RANK, Grade
from warriors.rules.dice import Expression, parse
from warriors.rules.equipment import PUNCH
from warriors.rules.techniques import TECHNIQUES, DieUse

BRAWL_DIE = {False: 3, True: 6}
ABSORBS = {False: 3, True: 6}
MIGHTY_BONUS = 20
MIGHTY_DAMAGE = 2
PIERCES_ONE_IN = 5


def has(trait: str, *techniques: str | None) -> bool:
    return any(getattr(TECHNIQUES[key], trait) for key in techniques if key)


def outcome(
    attack: Grade, reaction: str | None, defence: Check | None, technique: str | None = None
) -> Outcome:
    """`technique` is the defender's."""
    if not reaction or not defence or not RANK[defence.grade]:
        return Outcome("reached", attack)
    matched = RANK[defence.grade] >= RANK[attack]
    if reaction in PARRY_HAND:
        return Outcome("blocked" if matched else "partial", attack)
    if reaction in NATURAL_PARRIES:
        if has("evades", technique) and attack not in SPECIAL_OR_BETTER:
            return Outcome("avoided", attack)
        if reaction == "parry_brawl" and defence.grade == "critical":
            return Outcome("blocked", attack)
        doubled = defence.grade == ("special" if reaction == "parry_brawl" else "critical")
        return Outcome("reached", attack, ABSORBS[defence.martial] * (2 if doubled else 1))
    if matched:
        return Outcome("avoided", attack)
    left = SUCCESS_OF_RANK[RANK[attack] - RANK[defence.grade]] if defence.martial else attack
    return Outcome("reached", left, ABSORBS[False] if has("parries", technique) else 0)


def unarmed_dice(sides: int, usual: DieUse, technique: str | None) -> Expression:
    use = (TECHNIQUES[technique].die if technique else None) or usual
    rolls = {"once": 1, "twice": 2, "maximum": 0, "maximum_plus_roll": 1}[use]
    return Expression((sides,) * rolls, sides if use.startswith("maximum") else 0)


def usual_die_use(grade: Grade) -> DieUse:
    return "twice" if grade in SPECIAL_OR_BETTER else "once"


def _source(approval: Approval) -> str:
    return "complex" if approval.stunt is None else "stunt"


def reaction_bonus(it: Exchange) -> Sum:
    return ((f"rival_{_source(it.approval)}", it.approval.reaction),) if it.approval else ()


def attack_bonus(it: Exchange) -> Sum:
    agreed: Sum = ((_source(it.approval), it.approval.modifier),) if it.approval else ()
    return (*agreed, ("mighty_blow", MIGHTY_BONUS)) if it.mighty else agreed


def weapon_dice(state: State, exchange: Exchange) -> str:
    carried = state.fighters[exchange.attacker].carried(exchange.hand or "main")
    return carried.weapon.damage if carried and exchange.kind == "weapon" else PUNCH


def blow_dice(
    kind: AttackKind, weapon: str, martial: bool, technique: str | None, grade: Grade
) -> tuple[Expression, ArmourUse]:
    """The dice of an attack that reaches the body with `grade`, and how worn armour counts against it."""
    if kind != "brawl":
        return parse(weapon), "whole"
    dice = unarmed_dice(
        BRAWL_DIE[martial], usual_die_use(grade), technique if grade in SPECIAL_OR_BETTER else None
    )
    return dice, "none" if grade == "critical" else "whole"


def attack_dice(state: State, it: Exchange, grade: Grade) -> tuple[Expression, ArmourUse]:
    return blow_dice(
        it.kind, weapon_dice(state, it), bool(it.attack and it.attack.martial), it.technique, grade
    )


def counted(points: int, use: ArmourUse) -> int:
    return points if use == "whole" else points // 2 if use == "half" else 0


def worn_armour(fighter: Fighter, use: ArmourUse) -> int:
    armour = fighter.sheet.loadout.armour
    return counted(armour.points, use) if armour else 0


@lru_cache(maxsize=4096)
def damage(
    rolled: int, absorbed: int, armour: int, magic: int, techniques: tuple[str, ...]
) -> tuple[int, Sum]:
    """The damage, and each thing that changed it from what was `rolled`."""
    parts = [("absorbed", -absorbed), ("armour", -armour), ("magic", -magic)]
    dealt = rolled - absorbed - armour - magic
    if dealt < 0:
        parts.append(("floor", -dealt))
        dealt = 0
    for key in techniques:
        before, technique = dealt, TECHNIQUES[key]
        if technique.pierces:
            dealt = max(dealt, min(rolled // PIERCES_ONE_IN, rolled - absorbed))
        if technique.doubles_damage:
            dealt *= 2
        if technique.halves_damage:
            dealt //= 2
        parts.append((key, dealt - before))
    return dealt, tuple(part for part in parts if part[1])
