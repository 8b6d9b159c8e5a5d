"""Tells the titles of sections, and remarks, from the rows of a table.

A name with nothing beside it may be either. It is taken for a title only on some sign that it is one.
"""

import re

from warriors.tables.headings import Headings
from warriors.tables.layouts import RawRow

_SENTENCE = re.compile(r"[.:!?…][\"”)*_]*$|^[*†¹²³#>]|^(?:notas?|notes?|fuente|source) ?:", re.I)
_DECORATED = re.compile(r"^[-=—–*~#\[<]|:$")
_PLURAL = re.compile(r"(?<![usi])s\b", re.I)
# A row that was typed with another separator, and so came as one cell.
_UNSPLIT_ROW = re.compile(r"(?:[,;|\t] ?|  )[-+−d]?[0-9]|[0-9]d[0-9]+(?:[-+][0-9]+)?$", re.I)
_VALUE = re.compile(r"[-+−]?d?[0-9]|$", re.I)
_WORDS_IN_A_SENTENCE = 6


def find_skipped_rows(lines: list[RawRow], headings: Headings, name_place: int) -> set[int]:
    """The numbers of the titles and remarks among the `lines` under one row of headings. None is empty."""
    lone = {line.number: only for line in lines if (only := _lone_text(line, headings, name_place))}
    last_row = max((line.number for line in lines if line.number not in lone), default=0)
    in_sections = sum(number < last_row for number in lone) > 1 and lines[0].number in lone
    skipped = set()
    for before, line in zip([None, *lines], lines, strict=False):
        if text := lone.get(line.number, ""):
            titled = line.number < last_row and (in_sections or text.isupper() or _PLURAL.search(text))
            if titled or len(line.cells) == 1 or _DECORATED.search(text) or _is_sentence(text):
                skipped.add(line.number)
        elif (
            before
            and (line.number > before.number + 1 or before.number in skipped)
            and _is_split_sentence(line)
        ):
            skipped.add(line.number)
    return skipped


def _lone_text(line: RawRow, headings: Headings, name_place: int) -> str:
    """The row's text, if it has only one, and that is no further right than the names."""
    filled = [(place, cell) for place, cell in enumerate(line.cells, 1) if cell]
    # A column that is left out, such as one that numbers the rows, counts only if no other is filled.
    (place, text), *others = [one for one in filled if one[0] not in headings.unread] or filled
    unsplit = _UNSPLIT_ROW.search(text) and not _SENTENCE.search(text)
    return "" if others or place > name_place or line.unclosed or unsplit else text


def _is_sentence(text: str) -> bool:
    return bool(_SENTENCE.search(text)) or len(text.split()) >= _WORDS_IN_A_SENTENCE


def _is_split_sentence(line: RawRow) -> bool:
    """Whether it is a sentence whose own commas were taken for separators."""
    last = max(place for place, cell in enumerate(line.cells, 1) if cell)
    cells = line.cells[:last]
    return not any(map(_VALUE.match, cells)) and bool(_SENTENCE.search(", ".join(cells)))
