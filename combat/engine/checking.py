"""Effective skills, as sums that a page can show, and the d100 rolled against them."""

from operator import itemgetter
from typing import Literal

from combat.engine import events as ev
from combat.engine.agenda import Check
from combat.engine.play import Play
from combat.engine.state import Fighter, Modifier, State, Sum
from warriors.rules.body import LEGS, Hand, useless_limbs
from warriors.rules.checks import MAIMED_LEG_PENALTY, PRONE_PENALTY, RANK, grade
from warriors.rules.skills import Skill

DISADVANTAGE = 20
SURPRISE = 20
MASTERY = 100

PARRY_HAND: dict[str, Hand] = {"parry_main": "main", "parry_off": "off"}
NATURAL_PARRIES = ("parry_brawl", "parry_grapple")

_MARTIAL_SKILL: dict[str, Skill] = {
    "brawl": "brawl_attack",
    "parry_brawl": "brawl_parry",
    "manoeuvre": "manoeuvre",
    "acrobatics": "acrobatics",
    **dict.fromkeys(("grapple", "parry_grapple", "immobilise", "hurt", "throw", "break_free"), "grapple"),
}
# Which of a place's modifiers each check takes.
_PLACE_TERM = {
    **dict.fromkeys(("attack", "brawl", "grapple"), "attacks"),
    **dict.fromkeys((*PARRY_HAND, *NATURAL_PARRIES), "parries"),
    "dodge": "dodges",
}
_AMOUNT = itemgetter(1)
_FOOTWORK = ("dodge", "manoeuvre", "acrobatics")


def total(parts: Sum) -> int:
    return max(0, sum(map(_AMOUNT, parts)))


def _applies(modifier: Modifier, purpose: ev.Purpose) -> bool:
    return purpose != "landing" and modifier.applies in ("both", f"{purpose}s")


def spent_by(fighter: Fighter, purpose: ev.Purpose) -> tuple[int, ...]:
    """The places, among his modifiers, of those that his next such check uses up."""
    if not fighter.modifiers:
        return ()
    return tuple([n for n, one in enumerate(fighter.modifiers) if one.once and _applies(one, purpose)])


def _base(state: State, fighter: Fighter, action: str, hand: Hand | None) -> list[tuple[str, int]]:
    sheet = fighter.sheet
    if action in _MARTIAL_SKILL:
        return [(_MARTIAL_SKILL[action], sheet.skills[_MARTIAL_SKILL[action]])]
    if action == "dodge":
        legs = len(useless_limbs(sheet.injuries).intersection(LEGS)) if sheet.injuries else 0
        return [("defence", sheet.defence), ("leg", -MAIMED_LEG_PENALTY * legs)]
    if action == "attack":
        weapon = fighter.ready(hand) if hand else None
        return [("attack", sheet.attack), (str(hand), weapon.attack if weapon else 0)]
    hand = PARRY_HAND[action]
    weapon = fighter.ready(hand)
    assert weapon
    busy = fighter.attacked_with == hand and weapon.hands == 1 and weapon.kind != "shield"
    penalty = state.rules.same_weapon_parry_penalty if busy else 0
    return [("defence", sheet.defence), (hand, weapon.defence), ("same_weapon", -penalty)]


def skill_sum(
    state: State,
    who: int,
    purpose: ev.Purpose,
    action: str,
    hand: Hand | None = None,
    extra: Sum = (),
    halved: bool = False,
) -> Sum:
    """The skill first, then each modifier that is not 0. A weapon's bonus goes by its hand's name."""
    fighter = state.fighters[who]
    parts = _base(state, fighter, action, hand)
    if armour := fighter.sheet.loadout.armour:
        parts.append(("armour", -(armour.dodge_penalty if action in _FOOTWORK else armour.attack_penalty)))
    if fighter.fatigue < 0:
        parts.append(("fatigue", fighter.fatigue))
    if fighter.prone:
        parts.append(("prone", -PRONE_PENALTY))
    if fighter.disadvantaged_until:
        parts.append(("disadvantaged", -DISADVANTAGE))
    if fighter.modifiers:
        parts += [("ruling", one.amount) for one in fighter.modifiers if _applies(one, purpose)]
    if purpose == "reaction" and (fighter.guard or fighter.surprised):
        parts += [("guard", fighter.guard), ("surprised", -SURPRISE * fighter.surprised)]
    if (
        state.setup.place
        and purpose != "landing"
        and action in _PLACE_TERM
        and (place := state.place_for(who))
    ):
        parts.append(("place", getattr(place, _PLACE_TERM[action])))
    parts += extra
    if halved:
        whole = total(tuple(parts))
        parts.append(("halved", whole // 2 - whole))
    return (parts[0], *filter(_AMOUNT, parts[1:]))


def martial_limit(state: State, who: int, action: str) -> int:
    """A success on this roll or less is martial."""
    if not state.rules.martial_arts:
        return 0
    arts = state.fighters[who].sheet.skills["martial_arts"]
    if action in ("dodge", "manoeuvre"):
        return arts - MASTERY
    return arts if action in _MARTIAL_SKILL and action != "acrobatics" else 0


def check(
    play: Play,
    who: int,
    purpose: ev.Purpose,
    action: str,
    hand: Hand | None = None,
    extra: Sum = (),
    halved: bool = False,
) -> Check:
    parts = skill_sum(play.state, who, purpose, action, hand, extra, halved)
    skill = total(parts)
    die = play.dice.roll(who, purpose, 100)
    rolled = grade(die.face, skill, play.state.rules.special_range)
    martial = RANK[rolled] > 0 and die.face <= martial_limit(play.state, who, action)
    spent = spent_by(play.state.fighters[who], purpose)
    play.emit(ev.Checked(who, purpose, action, parts, skill, die, rolled, martial, spent))
    return Check(rolled, martial, skill)


def roll_under(play: Play, who: int, purpose: Literal["resistance", "landing", "breath"], parts: Sum) -> bool:
    chance = total(parts)
    die = play.dice.roll(who, purpose, 100)
    play.emit(ev.Tested(who, purpose, parts, chance, die, die.face <= chance))
    return die.face <= chance
