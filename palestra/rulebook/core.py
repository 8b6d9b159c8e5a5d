"""The tables of the core chapters that follow from a campaign's house rules."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from campaigns.rules.house_rules import DamageModifiers, HouseRules
from combat.engine.state import DEFAULT_ROUNDS, MAX_ROUNDS
from palestra.house_rules.labels import HOUSE_RULES, value_label
from palestra.rulebook.figures import span
from warriors.models import labels
from warriors.rules import body, checks, dice

EXAMPLE_SKILL = 70
MARTIAL_RULES = ("martial_arts", "pinned_can_escape", "training_points")
# Too long for a line, so the chapter on the warrior has them in full.
TABULAR_RULES = ("creation_dice", "damage_modifiers")

FULL_NAME = {
    "str": pgettext_lazy("characteristic", "Strength"),
    "con": pgettext_lazy("characteristic", "Constitution"),
    "siz": pgettext_lazy("characteristic", "Size"),
    "dex": pgettext_lazy("characteristic", "Dexterity"),
    "int": pgettext_lazy("characteristic", "Intelligence"),
    "per": pgettext_lazy("characteristic", "Perception"),
    "app": pgettext_lazy("characteristic", "Appearance"),
}


def tables(rules: HouseRules, *, martial: bool) -> dict[str, Any]:
    bands = checks.bands(EXAMPLE_SKILL, rules.special_range)
    return {
        "house_rules": [
            _house_rule(rules, key) for key in HOUSE_RULES if martial or key not in MARTIAL_RULES
        ],
        "characteristics": [
            (labels.CHARACTERISTIC[key], FULL_NAME[key], rules.creation_dice[key])
            for key in body.CHARACTERISTICS
        ],
        "fatigue": value_label("fatigue", rules.fatigue),
        "attack_dice": rules.creation_dice["attack"],
        "defence_dice": rules.creation_dice["defence"],
        "damage_modifiers": _damage_modifiers(rules.damage_modifiers),
        "step": rules.damage_modifiers.step,
        "further": _signed_dice(rules.damage_modifiers.further),
        "grades": _grades(rules),
        "example_skill": EXAMPLE_SKILL,
        "example_bands": [(labels.GRADE[grade], span(first, last)) for grade, first, last in bands],
        "locations": [
            (labels.LOCATION[key], span(faces[0], faces[-1])) for key, faces in body.LOCATION_FACES.items()
        ],
        "default_rounds": DEFAULT_ROUNDS,
        "max_rounds": MAX_ROUNDS,
        "parry_penalty": rules.same_weapon_parry_penalty,
        "prone_penalty": checks.PRONE_PENALTY,
        "maimed_leg_penalty": checks.MAIMED_LEG_PENALTY,
    }


def _house_rule(rules: HouseRules, key: str) -> dict[str, Any]:
    label, explanation = HOUSE_RULES[key]
    value = getattr(rules, key)
    return {
        "label": label,
        "explanation": explanation,
        "value": None if key in TABULAR_RULES else value_label(key, value),
        "changed": value != getattr(HouseRules(), key),
    }


def _signed_dice(expression: str) -> str:
    text = str(dice.parse(expression))
    return (text if text == "0" or text.startswith("-") else f"+{text}").replace("-", "−")


def _damage_modifiers(table: DamageModifiers) -> list[tuple[str, str]]:
    rows = []
    below = None
    for up_to, expression in table.rows:
        rows.append((f"≤ {up_to}" if below is None else span(below + 1, up_to), _signed_dice(expression)))
        below = up_to
    return rows


def _grades(rules: HouseRules) -> list[tuple[Any, str, int]]:
    lowest_fumble = {skill: checks.bands(skill, rules.special_range)[-1][1] for skill in (49, 50)}
    fifth = rules.special_range == "fifth"
    rolls: dict[checks.Grade, str] = {
        "fumble": _("%(skilled)d or more; %(clumsy)d or more with a skill under 50")
        % {"skilled": lowest_fumble[50], "clumsy": lowest_fumble[49]},
        "critical": _("Up to a tenth of the skill"),
        "special": _("Up to a fifth of the skill") if fifth else _("Up to twice the highest critical"),
        "good": _("Up to half the skill"),
        "normal": _("Up to the skill"),
        "failure": _("Any other roll"),
    }
    return [(labels.GRADE[grade], roll, checks.RANK[grade]) for grade, roll in rolls.items()]
