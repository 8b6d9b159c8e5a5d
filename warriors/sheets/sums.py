"""A sheet's derived numbers as a fresh fighter has them, each with the sum behind it in words."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns.rules.house_rules import HouseRules
from warriors.models import labels
from warriors.rules import dice
from warriors.rules.body import ARM_OF, HANDS, LEGS, Hand, useless_limbs
from warriors.rules.checks import MAIMED_LEG_PENALTY
from warriors.rules.equipment import PUNCH
from warriors.rules.sheet import (
    BASE_OF,
    Sheet,
    base_skill,
    damage_modifier,
    fatigue_points,
    hit_points,
    initiative,
)
from warriors.rules.skills import STARTS_AT, aptitude

Term = tuple[object, int]


@dataclass(frozen=True)
class DerivedNumber:
    """A number on a sheet, with the sum behind it in `working`."""

    label: str
    value: int | str
    working: str


@dataclass(frozen=True)
class HandNumbers:
    """What one hand carries, and its attack, parry and damage."""

    hand: str
    holds: str
    sums: list[DerivedNumber]


def vitals(sheet: Sheet, rules: HouseRules) -> list[DerivedNumber]:
    """Hit points, fatigue, damage modifier, initiative and armour."""
    own = sheet.characteristics
    said: dict[str, str] = {key: f"{labels.CHARACTERISTIC[key]} {value}" for key, value in own.items()}
    larger, smaller = ("siz", "con") if rules.fatigue == "siz_minus_con" else ("con", "siz")
    main, armour = sheet.loadout.main, sheet.loadout.armour
    speed: list[Term] = [(labels.CHARACTERISTIC["dex"], own["dex"])]
    if main:
        speed.append((labels.local(main.name), main.initiative))
    return [
        DerivedNumber(_("HP"), hit_points(own), _("(%(con)s + %(siz)s) ÷ 2, rounded up") % said),
        DerivedNumber(
            _("FP"),
            fatigue_points(own, rules),
            _("%(sum)s, and at least 1") % {"sum": f"{said[larger]} − {said[smaller]}"},
        ),
        DerivedNumber(
            _("DM"), _modifier(sheet, rules), _("%(str)s + %(siz)s, looked up in the table") % said
        ),
        DerivedNumber(_("Initiative"), initiative(sheet), describe_terms(speed)),
        DerivedNumber(
            _("Armour"),
            armour.points if armour else 0,
            labels.local(armour.name) if armour else _("No armour"),
        ),
    ]


def skills(sheet: Sheet) -> list[DerivedNumber]:
    own = sheet.characteristics
    found = []
    for skill, value in (("attack", sheet.attack), ("defence", sheet.defence)):
        terms: list[Term] = [(labels.CHARACTERISTIC[key], own[key]) for key in BASE_OF[skill]]
        terms.append((_("dice and experience"), value - base_skill(skill, own)))
        found.append(_added(str(labels.SKILL[skill]), terms))
    armour = sheet.loadout.armour
    maimed = useless_limbs(sheet.injuries).intersection(LEGS)
    dodge: list[Term] = [
        (labels.SKILL["defence"], sheet.defence),
        (_("armour"), -armour.dodge_penalty if armour else 0),
        (_("injured leg"), -MAIMED_LEG_PENALTY if maimed else 0),
    ]
    return [*found, _added(pgettext("skill", "Dodge"), dodge)]


def martial_skills(sheet: Sheet, points: Mapping[str, int], gains: Mapping[str, int]) -> list[DerivedNumber]:
    aptitudes = {
        "manipulation": pgettext("aptitude", "manipulation"),
        "agility": pgettext("aptitude", "agility"),
    }
    found = []
    for skill, value in sheet.skills.items():
        base, which = STARTS_AT[skill]
        terms: list[Term] = [(_("base"), base)]
        if which:
            # No skill starts below 0, so a poor aptitude takes off the base at most.
            terms.append((aptitudes[which], max(-base, aptitude(which, sheet.characteristics))))
        terms += [(_("training points"), points.get(skill, 0)), (_("experience"), gains.get(skill, 0))]
        found.append(DerivedNumber(str(labels.SKILL[skill]), value, describe_terms(terms)))
    return found


def hands(sheet: Sheet, rules: HouseRules) -> list[HandNumbers]:
    """The numbers of each usable hand.

    A useless arm does nothing, and nor does one that helps to carry the main weapon. A beast has only
    its natural weapon.
    """
    main, useless = sheet.loadout.main, useless_limbs(sheet.injuries)
    if main and (main.natural or main.hands == 2):
        how = "" if main.natural else _("both hands")
        return [HandNumbers(how, labels.local(main.name), _hand_sums(sheet, rules, "main"))]
    return [
        HandNumbers(
            str(labels.HAND[hand]),
            labels.local(weapon.name) if (weapon := sheet.loadout.weapon(hand)) else _("Bare fist"),
            _hand_sums(sheet, rules, hand),
        )
        for hand in HANDS
        # With the martial arts, Brawl takes the place of the punch.
        if ARM_OF[hand] not in useless and (sheet.loadout.weapon(hand) or not rules.martial_arts)
    ]


def _hand_sums(sheet: Sheet, rules: HouseRules, hand: Hand) -> list[DerivedNumber]:
    weapon, armour = sheet.loadout.weapon(hand), sheet.loadout.armour
    name = labels.local(weapon.name) if weapon else _("Bare fist")
    burden = (_("armour"), -armour.attack_penalty if armour else 0)
    attack: list[Term] = [(labels.SKILL["attack"], sheet.attack), (name, weapon.attack if weapon else 0)]
    found = [_added(str(labels.SKILL["attack"]), [*attack, burden])]
    if weapon:
        parry: list[Term] = [(labels.SKILL["defence"], sheet.defence), (name, weapon.defence), burden]
        found.append(_added(pgettext("skill", "Parry"), parry))
    blow = dice.parse(weapon.damage if weapon else PUNCH)
    damage = blow + damage_modifier(sheet.characteristics, rules)
    working = " ".join((f"{name} {blow},", _("DM"), _modifier(sheet, rules)))
    return [*found, DerivedNumber(_("Damage"), str(damage).replace("-", "−"), working)]


def _modifier(sheet: Sheet, rules: HouseRules) -> str:
    text = str(damage_modifier(sheet.characteristics, rules)).replace("-", "−")
    return text if text == "0" or text.startswith("−") else f"+{text}"


def _added(label: str, terms: list[Term]) -> DerivedNumber:
    return DerivedNumber(label, max(0, sum(value for _name, value in terms)), describe_terms(terms))


def describe_terms(terms: list[Term]) -> str:
    (first, start), *rest = terms
    steps = (f" {'+' if value > 0 else '−'} {name} {abs(value)}" for name, value in rest if value)
    return f"{first} {start}{''.join(steps)}"
