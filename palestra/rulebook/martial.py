"""The tables of the martial-arts chapters."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.house_rules import HouseRules
from campaigns.models import Campaign
from warriors import labels
from warriors.rules.experience import ALWAYS_GAINS, GAIN_DIE
from warriors.rules.skills import DIFFICULTY, SKILLS, STARTS_AT, TRAINING_CAP, Skill
from warriors.rules.styles import STARTING_STYLES, Style
from warriors.rules.techniques import TECHNIQUES

# The starting values and techniques that Magus left open.
OURS = ("manoeuvre", "acrobatics", "eagle_claw")

APTITUDE = {
    "manipulation": pgettext_lazy("aptitude", "manipulation"),
    "agility": pgettext_lazy("aptitude", "agility"),
}
DIFFICULTY_NAME = {
    "easy": pgettext_lazy("difficulty", "easy"),
    "medium": pgettext_lazy("difficulty", "medium"),
    "hard": pgettext_lazy("difficulty", "hard"),
}
TRIGGER = {
    "brawl": labels.SKILL["brawl_attack"],
    "parry": pgettext_lazy("technique's check", "Natural parry"),
    "dodge": pgettext_lazy("technique's check", "Dodge"),
    "spell": pgettext_lazy("technique's check", "Dodge"),
    "hurt": pgettext_lazy("technique's check", "Hurt"),
    "throw": pgettext_lazy("technique's check", "Throw"),
    "resistance": labels.SKILL["grapple"],
}
DESCRIPTION = {
    "crane": _("Poised on one leg, it keeps the foe at the length of a kick."),
    "snake": _("Fingertips that dart to wherever the body is weakest."),
    "tiger": _("Sheer strength, delivered with the open palm and hooked fingers."),
    "leopard": _("It arrives sooner than expected, and from the wrong side."),
    "dragon": _("The most revered of all: it coils round the foe and draws on the force within."),
    "mantis": _("It gives no respite, and what it catches it torments."),
    "bear": _("It plants its feet, gathers the foe in, and squeezes."),
    "monkey": _("Rolls and capers that leave a stronger foe grasping at air."),
    "eagle": _("The crane gone hunting, with kicks that come from the sky."),
}


def styles_of(campaign: Campaign | None) -> list[tuple[Style, str]]:
    """The styles that can be learnt there, each with its description."""
    return [(style, str(DESCRIPTION[key])) for key, style in STARTING_STYLES.items()]


def tables(rules: HouseRules, styles: list[tuple[Style, str]]) -> dict[str, Any]:
    return {
        "skills": [_skill(skill) for skill in SKILLS],
        "styles": [_style(style, description) for style, description in styles],
        "training_points": rules.training_points,
        "training_cap": TRAINING_CAP,
        "always_gains": ALWAYS_GAINS,
    }


def _skill(skill: Skill) -> dict[str, Any]:
    base, aptitude = STARTS_AT[skill]
    return {
        "name": labels.SKILL[skill],
        "start": f"{base} + {APTITUDE[aptitude]}" if aptitude else base,
        "ours": skill in OURS,
        "difficulty": DIFFICULTY_NAME[DIFFICULTY[skill]],
        "gain": f"1d{GAIN_DIE[DIFFICULTY[skill]]}",
    }


def _style(style: Style, description: str) -> dict[str, Any]:
    techniques = [
        {
            "name": style.renamed.get(key) or labels.local(TECHNIQUES[key].name),
            "check": TRIGGER[TECHNIQUES[key].on],
            "description": labels.local(TECHNIQUES[key].description),
            "ours": key in OURS,
        }
        for key in style.techniques
    ]
    return {"name": labels.local(style.name), "description": description, "techniques": techniques}
