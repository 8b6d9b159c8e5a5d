"""Template tags and filters for a warrior's figure, numbers and items."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import template

from warriors.creation.forms import WarriorReviewForm
from warriors.downtime import selectors as downtime
from warriors.models import Injury, Style, Warrior, labels
from warriors.rules.techniques import TECHNIQUES, Technique
from warriors.sheets import sums, timeline
from warriors.sheets.faces import face_of
from warriors.sheets.figures import parts_of
from warriors.sheets.selectors.numbers import Kit, injuries_of, kit_of, sheet_of
from warriors.styles.forms import StyleReviewForm

register = template.Library()
register.filter("local", labels.local)
register.filter("signed", labels.signed)
register.filter("trait", lambda key: labels.TRAIT[key])
register.filter("kit", lambda warrior: kit_of(warrior).items)
register.filter("points_left", downtime.points_left)
register.filter("face", lambda warrior: face_of(warrior))
register.filter("injuries", injuries_of)
register.filter("sheet", lambda warrior: sheet_of(warrior))


@register.inclusion_tag("warriors/sheets/body_figure.html")
def body_figure(
    marks: Mapping[str, str | Iterable[str]] | None, label: str, beast: bool = False, sex: str = ""
) -> dict[str, Any]:
    """Draw the body.

    `marks` gives a location its classes: hurt-1, hurt-2, hurt-3, broken, severed, bleeding, held.
    """
    parts = []
    for location, (outline, mirrored, centre) in parts_of(beast, sex).items():
        given = (marks or {}).get(location, "")
        classes = given.split() if isinstance(given, str) else list(given)
        parts.append(
            {
                "location": location,
                "outline": outline,
                "mirrored": mirrored,
                "centre": centre,
                "classes": classes,
            }
        )
    return {"parts": parts, "label": label, "beast": beast, "sex": sex}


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
