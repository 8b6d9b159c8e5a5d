"""Translated labels for the house rules, shared by the referee's form and the rulebook."""

from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from warriors.models.labels import ARMOUR_CLASS, TRAIT

# In the order of `HouseRules`: a label, and one line of explanation.
HOUSE_RULES = {
    "same_weapon_parry_penalty": (
        _("Penalty for parrying with the weapon just used"),
        _("Taken off a parry with the weapon that last attacked. Shields and two-handed weapons are spared."),
    ),
    "special_range": (
        _("Range of a special"),
        _("The highest roll that is special. At skill 57, a fifth is 11 and twice the critical is 10."),
    ),
    "fatigue": (
        _("Fatigue points"),
        _("Decides who tires last: the big warrior or the hardy one. Everyone has at least 1."),
    ),
    "partial_parry": (
        _("Partial parry"),
        _("What it costs a weapon to stop a blow of a better grade than the parry."),
    ),
    "lethal": (
        _("Warriors can die"),
        _("With this off, HP never drop below 0. Heavy blows still leave injuries."),
    ),
    "martial_arts": (
        _("Martial arts"),
        _("Adds unarmed skills, holds and fighting styles to the core rules."),
    ),
    "pinned_can_escape": (
        _("A pinned fighter may break free"),
        _("Whether someone who is immobilised or being choked still gets a try at escaping."),
    ),
    "training_points": (
        _("Training points"),
        _("What a new warrior has to share out among the martial skills."),
    ),
    "heaviest_armour": (
        _("Heaviest armour allowed"),
        _("Heavy armour tends to win, so a lower limit makes for quicker and more even fights."),
    ),
    "creation_dice": (
        _("Creation dice"),
        _("What a new warrior rolls. Attack adds STR and DEX to its dice, and Defence adds DEX and CON."),
    ),
    "damage_modifiers": (
        _("Damage modifier table"),
        _("The dice that a warrior adds to every blow, by the sum of STR and SIZ."),
    ),
}

CHOICES: dict[str, dict[str, Any]] = {
    "special_range": {"fifth": _("A fifth of the skill"), "double_critical": _("Twice the critical range")},
    "fatigue": {"siz_minus_con": _("SIZ − CON"), "con_minus_siz": _("CON − SIZ")},
    "partial_parry": {
        "wear": _("The weapon wears"),
        "cosmetic": _("Nothing but sparks"),
        "referee": _("The referee decides"),
    },
    "heaviest_armour": {key: capfirst(label) for key, label in ARMOUR_CLASS.items()},
}


def value_label(key: str, value: Any) -> str:
    """Return one line of text for the value of any field of `HouseRules`."""
    if key in CHOICES:
        return str(CHOICES[key][value])
    if key == "creation_dice":
        return ", ".join(f"{label} {value[trait]}" for trait, label in TRAIT.items() if trait in value)
    if key == "damage_modifiers":
        return "; ".join(f"≤{up_to}: {dice}" for up_to, dice in value.rows)
    if isinstance(value, bool):
        return str(_("Yes") if value else _("No"))
    return str(value)
