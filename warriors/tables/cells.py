"""Parsers for one cell. Each takes its text, and returns a value or raises `BadCell`."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import TypeVar

from warriors.rules import dice
from warriors.rules.folding import fold
from warriors.tables.problems import BadCell

Value = TypeVar("Value")

DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))
# Three decimals may be thousands, so `1.000` is not taken for 1.
_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,9})(?:[.,]0{1,2})? ?%?")
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,20})?e\+0[0-9]")
_FOOTNOTE_MARKS = "⁰¹²³⁴⁵⁶⁷⁸⁹*†‡ "
# Other games write out the wielder's damage modifier, which here is always added.
_DAMAGE_MODIFIER = re.compile(
    r" ?\+ ?(?:d\.?[bm]|[bm]\.?d|(?:damage|dmg) (?:bonus|mod|modifier)"
    r"|(?:bon(?:o|us|if|ificador)?|mod(?:ificador)?)(?:\.? ?(?:de |al )?dano)?)\.?(?= ?[+-]|$)"
)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufffd]")


def normalise(text: str) -> str:
    """Text folded for case and accents, with every kind of dash as a hyphen."""
    return fold(text).translate(DASHES)


def compact(text: str) -> str:
    """Keep only the letters and digits, so that `Puntos de armadura` equals `puntos_de_armadura`."""
    return re.sub(r"[\W_]", "", fold(text))


def spellings(words: Mapping[Value, str]) -> dict[str, Value]:
    """Map each spelling to its value, given each value's comma-separated spellings."""
    return {compact(word): value for value, listed in words.items() for word in listed.split(",")}


def _unmarked(text: str) -> str:
    """Without a footnote's mark, which would make 51 of `5¹`."""
    return text.rstrip(_FOOTNOTE_MARKS)


def _whole(text: str) -> int | None:
    text = normalise(_unmarked(text))
    if found := _WHOLE.fullmatch(text):
        return int(found[1] + found[2])
    if _SCIENTIFIC.fullmatch(text) and (value := Decimal(text.replace(",", "."))) == int(value):
        return int(value)
    return None


def number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        value = _whole(text)
        if value is None or not least <= value <= most:
            raise BadCell("number", least=least, most=most)
        return value

    return read


def prose(longest: int) -> Callable[[str], str]:
    def read(text: str) -> str:
        if _CONTROL.search(text):
            raise BadCell("garbled")
        if len(text) > longest:
            raise BadCell("too_long", limit=longest)
        return text

    return read


def line(longest: int) -> Callable[[str], str]:
    return lambda text: prose(longest)(" ".join(text.split()))


def choice(code: str, words: Mapping[Value, str]) -> Callable[[str], Value]:
    known = spellings(words)

    def read(text: str) -> Value:
        # Without its punctuation, `1.0` would be 10 and `-1` would be 1.
        key = normalise(text) if (whole := _whole(text)) is None else str(whole)
        key = key if re.fullmatch(r"[-0-9.,/ ]+", key) else compact(key)
        if key not in known:
            raise BadCell(code)
        return known[key]

    return read


def damage(text: str) -> str:
    try:
        return str(dice.parse(_DAMAGE_MODIFIER.sub("", normalise(_unmarked(text)))))
    except dice.BadDice as error:
        raise BadCell(f"dice_{error.code}") from None


yes_or_no = choice("yes_or_no", {True: "yes,y,sí,s,x,1,true,verdadero", False: "no,n,0,false,falso"})
