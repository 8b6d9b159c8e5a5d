"""The tables of the martial-arts chapters."""

from typing import Any

from django.utils.translation import pgettext_lazy

from campaigns.models import Campaign
from campaigns.rules.house_rules import HouseRules
from warriors.models import labels
from warriors.rules.experience import ALWAYS_GAINS, GAIN_DIE
from warriors.rules.lore import LORE
from warriors.rules.skills import DIFFICULTY, SKILLS, STARTS_AT, TRAINING_CAP, Skill
from warriors.rules.styles import STARTING_STYLES, Style
from warriors.rules.techniques import TECHNIQUES
from warriors.sheets.selectors.numbers import taught_styles

# The starting values and techniques that Magus left open.
ADDED_BY_PALESTRA = ("manoeuvre", "acrobatics", "eagle_claw")

APTITUDE = {
    "manipulation": pgettext_lazy("aptitude", "manipulation"),
    "agility": pgettext_lazy("aptitude", "agility"),
}
DIFFICULTY_NAME = {
    "easy": pgettext_lazy("difficulty", "easy"),
    "medium": pgettext_lazy("difficulty", "medium"),
    "hard": pgettext_lazy("difficulty", "hard"),
}


def styles_of(campaign: Campaign | None) -> list[tuple[Style, str]]:
    """Return the styles taught in the campaign, or else the starting ones, each with its description."""
    if campaign:
        return [(style.pinned(), labels.local(style.description)) for style in taught_styles(campaign)]
    return [(style, labels.local(LORE[key])) for key, style in STARTING_STYLES.items()]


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
        "ours": skill in ADDED_BY_PALESTRA,
        "difficulty": DIFFICULTY_NAME[DIFFICULTY[skill]],
        "gain": f"1d{GAIN_DIE[DIFFICULTY[skill]]}",
    }


def _style(style: Style, description: str) -> dict[str, Any]:
    techniques = [
        {
            "name": style.renamed.get(key) or labels.local(TECHNIQUES[key].name),
            "check": labels.TRIGGER[TECHNIQUES[key].on],
            "description": labels.local(TECHNIQUES[key].description),
            "ours": key in ADDED_BY_PALESTRA,
        }
        for key in style.techniques
    ]
    return {"name": labels.local(style.name), "description": description, "techniques": techniques}
