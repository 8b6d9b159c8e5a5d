"""Template tags and filters for a warrior's figure, numbers and items."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import template

from warriors.creation.forms import WarriorReviewForm
from warriors.downtime import selectors as downtime
from warriors.models import Injury, Style, Warrior, labels
from warriors.rules.body import Location
from warriors.rules.techniques import TECHNIQUES, Technique
from warriors.sheets import sums, timeline
from warriors.sheets.selectors.numbers import Kit, injuries_of, kit_of, sheet_of
from warriors.styles.forms import StyleReviewForm

register = template.Library()
register.filter("local", labels.local)
register.filter("signed", labels.signed)
register.filter("trait", lambda key: labels.TRAIT[key])
register.filter("kit", lambda warrior: kit_of(warrior).items)
register.filter("points_left", downtime.points_left)
register.filter("injuries", injuries_of)
register.filter("sheet", lambda warrior: sheet_of(warrior))

_ARM = "M30 46c-7 0-11 6-11 13l-3 13c-4 5-4 13-5 21-3 3-3 10 2 11s8-5 5-10c5-7 8-13 8-19l6-13z"
_LEG = "M33 106l15 2c0 9-1 17-3 24 2 9 1 18-1 33l1 9q0 3-3 3H30q-2-3 2-5l3-6c-3-13-5-23-1-34-2-9-2-18-1-26z"
_HELMET = "M50 12c-8 0-12 6-12 13v10l8 6V30l-5-2v-3h7v7h4v-7h7v3l-5 2v11l8-6V25c0-7-4-13-12-13z"
_FACE = "M39 20l2 6 6-1zM61 20l-8 5 6 1zM46 33l4 5 4-5z"
_MUZZLE = "M44 12h12l9-9 2 15 3 9-9 6-5 10H44l-5-10-9-6 3-9 2-15z" + _FACE
_CHEST = "M42 42l8 3 8-3 10 4-2 15-2 8q-14 4-28 0l-2-8-2-15z"
_ABDOMEN = "M36 71q14 4 28 0l-1 10 5 21-7 2-2-8v9l-7 1-2-9-2 9-7-1v-9l-2 8-7-2 5-21z"
# The figure faces the reader, so its right side is on the left. Each part: outline, mirrored, where marks go.
PARTS: dict[Location, tuple[str, bool, str]] = {
    "right_leg": (_LEG, False, "39 132"),
    "left_leg": (_LEG, True, "39 132"),
    "abdomen": (_ABDOMEN, False, "50 85"),
    "chest": (_CHEST, False, "50 57"),
    "right_arm": (_ARM, False, "22 71"),
    "left_arm": (_ARM, True, "22 71"),
    "head": (_HELMET, False, "50 22"),
}
# A beast stands rampant, since it has a person's hit locations.
_BEASTLY = {
    "head": _MUZZLE,
    "abdomen": "M36 71q14 4 28 0l1 16 3 17-18 5-18-5 3-17z",
}


@register.inclusion_tag("warriors/sheets/body_figure.html")
def body_figure(
    marks: Mapping[str, str | Iterable[str]] | None, label: str, beast: bool = False
) -> dict[str, Any]:
    """Draw the body.

    `marks` gives a location its classes: hurt-1, hurt-2, hurt-3, broken, severed, bleeding, held.
    """
    parts = []
    for location, (outline, mirrored, centre) in PARTS.items():
        given = (marks or {}).get(location, "")
        classes = given.split() if isinstance(given, str) else list(given)
        outline = _BEASTLY.get(location, outline) if beast else outline
        parts.append({"outline": outline, "mirrored": mirrored, "centre": centre, "classes": classes})
    return {"parts": parts, "label": label, "beast": beast}


@register.filter
def marks(warrior: Warrior) -> dict[str, list[str]]:
    """By location, the figure's classes for the warrior's injuries."""
    found: dict[str, list[str]] = {}
    for injury in injuries_of(warrior):
        found.setdefault(injury.location, []).append("hurt-1" if injury.kind == "other" else injury.kind)
    return found


@register.filter
def toll(injury: Injury) -> str:
    """What an injury costs, and how long it lasts."""
    return timeline.describe_injury_effect(injury.characteristic, injury.points, injury.weeks)


@register.inclusion_tag("warriors/sheets/characteristics.html")
def characteristics(warrior: Warrior) -> dict[str, Any]:
    now: Mapping[Any, int] = sheet_of(warrior).characteristics
    unhurt = warrior.characteristics
    return {"values": [(label, now[key], unhurt[key]) for key, label in labels.CHARACTERISTIC.items()]}


@register.inclusion_tag("warriors/sheets/numbers.html")
def numbers(warrior: Warrior, kit: Kit | None = None) -> dict[str, Any]:
    sheet, rules = sheet_of(warrior, kit), warrior.campaign.rules
    return {"sums": sums.vitals(sheet, rules) + sums.skills(sheet), "hands": sums.hands(sheet, rules)}


@register.simple_tag
def verdict_form(warrior: Warrior) -> WarriorReviewForm:
    return WarriorReviewForm(warrior=warrior)


@register.simple_tag
def style_verdict_form(style: Style) -> StyleReviewForm:
    return StyleReviewForm(style=style)


@register.filter
def techniques(style: Style) -> list[dict[str, Any]]:
    return [{"technique": TECHNIQUES[key], "renamed": style.renamed.get(key)} for key in style.techniques]


@register.filter
def trigger(technique: Technique) -> str:
    return str(labels.TRIGGER[technique.on])


@register.inclusion_tag("warriors/sheets/martial.html")
def martial_arts(warrior: Warrior) -> dict[str, Any]:
    return {
        "sums": sums.martial_skills(sheet_of(warrior), warrior.skill_points, warrior.skill_gains),
        "styles": warrior.styles.all(),
        "studies": downtime.studies_of(warrior).filter(lessons__gt=0),
        "points_left": downtime.points_left(warrior) if warrior.living else 0,
    }
