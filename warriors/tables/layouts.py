"""Splits a text into rows and cells, in every supported layout.

Each is lazy, and linear in the text's length.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from warriors.tables.markup import bbcode_text, html_text, strip_markup
from warriors.tables.merging import Cell, unmerge

_TABLE_TAG = re.compile(
    r"\[(/?)(table|tr|td|th)(?:[= ][^\[\]]*)?\]|<(/?)(table|tr|td|th)(?:\s[^<>]*)?>", re.I
)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)
_RULE = re.compile(r"[\s|+:=-]*")
_QUOTED_CELLS = 40
_QUOTED_LENGTH = 200


@dataclass(frozen=True)
class RawRow:
    """A row's cells as text.

    `unclosed` is the column, if any, that opens a quotation mark and never closes it.
    """

    number: int
    cells: list[str]
    unclosed: int = 0
    # Its empty cells leave no trace, so only a full row can be trusted.
    spaced: bool = False

    @property
    def quote(self) -> str:
        """The start of the row, by which a person can find it."""
        return " | ".join(cell[:_QUOTED_LENGTH] for cell in self.cells[:_QUOTED_CELLS]).strip(" |")


def layouts(text: str) -> list[Iterator[RawRow]]:
    return [*(_delimited(text, mark) for mark in "\t;,"), _piped(text), _tagged(text), _spaced(text)]


def _delimited(text: str, mark: str) -> Iterator[RawRow]:
    # The csv module either drops the quotes of `"Red" Ana` or gives up at them, and cannot name a column.
    cell = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{mark}\n]*+))([{mark}\n]|\Z)')
    cells: list[str] = []
    number, unclosed = 1, 0
    for found in cell.finditer(text):
        quoted, bare, end = found.groups()
        cells.append((bare if quoted is None else quoted.replace('""', '"')).strip())
        if bare and cells[-1].startswith('"') and bare.count('"') % 2:
            unclosed = unclosed or len(cells)
        if end != mark:
            yield RawRow(number, cells, unclosed)
            cells, number, unclosed = [], number + 1, 0


def _piped(text: str) -> Iterator[RawRow]:
    """Markdown's kind of table. Its outer bars are read as empty columns."""
    for line in _delimited(text.replace("\\|", "\0"), "|"):
        cells = [strip_markup(cell).replace("\0", "|") for cell in line.cells]
        if not _is_decoration("".join(cells)):
            yield RawRow(line.number, cells, line.unclosed)


def _tagged(text: str) -> Iterator[RawRow]:
    for number, cells in enumerate(unmerge(_tagged_cells(_COMMENT.sub("", text))), 1):
        yield RawRow(number, cells)


def _tagged_cells(text: str) -> Iterator[list[Cell]]:
    """BBCode or HTML, whose closing tags people often leave out."""
    cells: list[Cell] = []
    opening, in_row = None, False
    for tag in _TABLE_TAG.finditer(text + "[/table]"):
        closes, name = tag[1] or tag[3], (tag[2] or tag[4]).lower()
        if opening:
            plain = (html_text if opening[4] else bbcode_text)(text[opening.end() : tag.start()])
            cells.append(Cell(plain, _span("col", opening[0]), _span("row", opening[0])))
        opening = tag if name in ("td", "th") and not closes else None
        if name in ("tr", "table"):
            if cells or in_row:
                yield cells
            cells, in_row = [], name == "tr" and not closes


def _span(direction: str, tag: str) -> int:
    found = re.search(rf"""\s{direction}span\s*=\s*["']?([0-9]{{1,6}})""", tag, re.I)
    return max(1, int(found[1])) if found else 1


def _spaced(text: str) -> Iterator[RawRow]:
    """Columns lined up with spaces, as in a forum's code block."""
    for number, line in enumerate(text.split("\n"), 1):
        if not _is_decoration(plain := strip_markup(line)):
            yield RawRow(number, re.split(r"\s{2,}", plain), spaced=True)


def _is_decoration(text: str) -> bool:
    return text.startswith("```") or bool(_RULE.fullmatch(text))
