"""Finds the `[dice=Label]2d6+3[/dice]` tags of prose. Those in a quotation are only text."""

import re
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.prose.bbcode import find_pieces

_DICE = r"(?:dice|die|roll|dados?|tiradas?|tirar)"
_SECRET = r"(?:secret(?:[oa]s?)?|hidden|gm|ocult[oa]s?)"
_NAME = rf"(?:{_SECRET}[ _-]?{_DICE}|{_DICE}[ _-]?{_SECRET}|{_DICE})"
_TAG = re.compile(
    rf"\[ *+(?P<name>{_NAME})(?:(?P<sign> *+[=:]| )(?P<value>[^][\n]*+))?\]"
    rf"(?:(?P<inside>[^][]*+)\[ *+/ *+(?P<closing>{_NAME}) *+\])?"
    rf"|\[ *+/ *+{_NAME} *+\]",
    re.IGNORECASE,
)
_STARTS_AS_DICE = re.compile(r"\s*+\d*+d[\d%]", re.IGNORECASE)
_QUOTED_LINE = re.compile(r"^>+ .*", re.MULTILINE)


@dataclass(frozen=True)
class DiceTag:
    """A dice tag in prose, from `start` to `end`, with its `expression` as typed."""

    start: int
    end: int
    label: str
    expression: str
    secret: bool


def find_dice(text: str) -> list[DiceTag]:
    """Raise a ValidationError for a tag that is surely meant as dice and cannot be read."""
    tags = list(_TAG.finditer(text))
    quoted = _quotations(text) if tags else []
    return [one for tag in tags if not any(tag.start() in span for span in quoted) and (one := _read(tag))]


def refuse_dice(text: str) -> None:
    if find_dice(text):
        message = _("Dice are rolled only in a new post of a scene, the talk, a story or a side thread.")
        raise ValidationError(message + " " + _("Take the [dice] tag out first."), code="dice")


def _read(tag: re.Match[str]) -> DiceTag | None:
    label, expression = " ".join((tag["value"] or "").split()).strip("\"'“”«»"), (tag["inside"] or "").strip()
    if _STARTS_AS_DICE.match(label) and not _STARTS_AS_DICE.match(expression):
        label, expression = " ".join(expression.split()), label
    elif not tag["closing"]:
        # "[dice Ana]" and "[tirada en el suelo]" are ordinary Spanish.
        if (
            tag["name"]
            and "=" not in (tag["sign"] or "")
            and not _STARTS_AS_DICE.match(tag.string, tag.end())
        ):
            return None
        raise ValidationError(_("Write a roll like this: [dice=Climb]2d6+3[/dice]."), code="dice")
    secret = re.search(_SECRET, f"{tag['name']} {tag['closing']}", re.IGNORECASE)
    return DiceTag(*tag.span(), label, re.sub(r"(?i)d%", "d100", expression), bool(secret))


def _quotations(text: str) -> list[range]:
    spans, starts = [range(*line.span()) for line in _QUOTED_LINE.finditer(text)], []
    for piece in find_pieces(text):
        if piece.html.startswith("<blockquote"):
            starts.append(piece.start)
        elif piece.html == "</blockquote>":
            spans.append(range(starts.pop(), piece.end))
    return spans
