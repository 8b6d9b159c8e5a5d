"""Splits a text into rows and cells, in every supported layout.

Each is lazy, and linear in the text's length.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

_TAGS = "b|i|u|s|color|size|font|center|left|right|align|url|code|table|strong|em|span|div|p|a"
_MARKUP = re.compile(rf"\[/?(?:{_TAGS})(?:[= ][^\[\]]*)?\]|</?(?:{_TAGS})(?: [^<>]*)?>|\*\*", re.I)
_TABLE_TAG = re.compile(r"\[(/?)(table|tr|td|th)(?:[= ][^\[\]]*)?\]|<(/?)(table|tr|td|th)(?: [^<>]*)?>", re.I)
_RULE = re.compile(r"[\s|+:=-]*")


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


def layouts(text: str) -> list[Iterator[RawRow]]:
    return [*(_delimited(text, mark) for mark in "\t;,"), _piped(text), _tagged(text), _spaced(text)]


def strip_markup(text: str) -> str:
    """The text without a forum's bold, colours and links."""
    return _MARKUP.sub("", text).strip()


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
    """BBCode or HTML, whose closing tags people often leave out."""
    cells: list[str] = []
    number, start = 0, None
    for tag in _TABLE_TAG.finditer(text + "[/table]"):
        closes, name = tag[1] or tag[3], (tag[2] or tag[4]).lower()
        if start is not None:
            inside = re.sub(r"\[br\]|<br ?/?>", "\n", text[start : tag.start()], flags=re.I)
            cells.append(
                re.sub(r"&#?\w{1,8};", lambda code: html.unescape(code[0]), strip_markup(inside)).strip()
            )
        start = tag.end() if name in ("td", "th") and not closes else None
        if name in ("tr", "table") and cells:
            number += 1
            yield RawRow(number, cells)
            cells = []


def _spaced(text: str) -> Iterator[RawRow]:
    """Columns lined up with spaces, as in a forum's code block."""
    for number, line in enumerate(text.split("\n"), 1):
        if not _is_decoration(plain := strip_markup(line)):
            yield RawRow(number, re.split(r"\s{2,}", plain), spaced=True)


def _is_decoration(text: str) -> bool:
    return text.startswith("```") or bool(_RULE.fullmatch(text))
