"""Finds a table's headings and reads its rows. It gives every row, or every problem: never some of each."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from typing import Any

from warriors.tables.cells import compact, normalise, spellings
from warriors.tables.layouts import RawRow, layouts, strip_markup
from warriors.tables.problems import BadCell, Problem, UnreadableTable
from warriors.tables.writing import unescape_formulas

MAX_ROWS = 2000
MAX_COLUMNS = 200
MAX_TITLE_ROWS = 100
_LONGEST_HEADING = 100
_NOTHING = ("", "-", "--", "n/a")
# An empty row, or the end of the code block that a table was posted in.
_FILLER = ("", "```", "[/code]", "[/CODE]")


@dataclass(frozen=True)
class Column:
    """One column that a table may have.

    `spelt` lists its headings: English first, then Spanish. With no `blank`, a cell must be filled.
    """

    spelt: str
    read: Callable[[str], Any]
    blank: Any = None
    # A dash is a value here, not a way to leave the cell empty.
    literal: bool = False

    def heading(self, language: str) -> str:
        return self.spelt.split(",")[language.startswith("es")]


@dataclass(frozen=True)
class Row:
    """One parsed row. `values` has only the columns that the table has."""

    number: int
    values: dict[str, Any]
    places: dict[str, tuple[int, str]]

    def problem(self, code: str, key: str, value: object = None, **facts: object) -> Problem:
        column, heading = self.places.get(key, (0, ""))
        shown = self.values.get(key, "") if value is None else value
        return Problem(code, self.number, column, heading, str(shown), facts)


@dataclass(frozen=True)
class ParsedTable:
    """The rows read, and the headings of the columns that were ignored."""

    rows: list[Row]
    ignored: list[str]


@dataclass(frozen=True)
class TableSchema:
    """The columns and checks of one kind of table.

    Of each group in `needs`, a table must have one column. `check` finds faults across cells and rows.
    """

    columns: Mapping[str, Column]
    needs: tuple[tuple[str, ...], ...]
    check: Callable[[list[Row]], Iterator[Problem]]

    def read(self, text: str) -> ParsedTable:
        known = spellings({key: column.spelt for key, column in self.columns.items()})
        header, lines = self._find_header(text, known)
        places, ignored = _places(header, known)
        rows: list[Row] = []
        problems: list[Problem] = []
        for count, line in enumerate(line for line in lines if "".join(line.cells) not in _FILLER):
            if count >= MAX_ROWS:
                raise UnreadableTable([Problem("too_many_rows", facts={"limit": MAX_ROWS})])
            if line.cells == header.cells:
                continue
            row = Row(line.number, {}, places)
            if found := _alignment_problems(line, header) or list(self._fill(row, line)):
                problems += found
            else:
                rows.append(row)
        problems += self.check(rows)
        if problems or not rows:
            raise UnreadableTable(problems or [Problem("no_rows")])
        return ParsedTable(rows, ignored)

    def _find_header(self, text: str, known: dict[str, str]) -> tuple[RawRow, Iterator[RawRow]]:
        """The earliest row, in any layout, that names every column needed."""
        complete, partial = [], []
        for lines in layouts(text):
            for line in islice(lines, MAX_TITLE_ROWS):
                keys = {_key(cell, known) for cell in line.cells[:MAX_COLUMNS]} - {None}
                missing = [group[0] for group in self.needs if not keys.intersection(group)]
                if not missing:
                    complete.append(((line.number, -len(keys)), line, lines))
                    break
                if keys:
                    partial.append((len(keys), line.number, missing))
        if complete:
            return min(complete, key=lambda found: found[0])[1:]
        if not partial:
            raise UnreadableTable([Problem("no_header" if text.strip() else "no_rows")])
        _count, number, missing = max(partial, key=lambda found: found[0])
        raise UnreadableTable(
            Problem("no_column", number, facts={"wanted": self.columns[key]}) for key in missing
        )

    def _fill(self, row: Row, line: RawRow) -> Iterator[Problem]:
        for key, (place, _heading) in row.places.items():
            column = self.columns[key]
            text = unescape_formulas(line.cells[place - 1]).strip() if place <= len(line.cells) else ""
            try:
                if text if column.literal else normalise(text) not in _NOTHING:
                    row.values[key] = column.read(text)
                elif column.blank is None:
                    raise BadCell("required")
                else:
                    row.values[key] = column.blank
            except BadCell as bad:
                yield row.problem(bad.code, key, text, **bad.facts)


def _key(heading: str, known: dict[str, str]) -> str | None:
    """A remark in brackets, as in `Ataque (%)`, counts only if it tells two columns apart."""
    heading = strip_markup(heading[:_LONGEST_HEADING])
    return known.get(compact(heading)) or known.get(compact(re.sub(r"\(.*\)|\[.*\]", "", heading)))


def _places(header: RawRow, known: dict[str, str]) -> tuple[dict[str, tuple[int, str]], list[str]]:
    if any(header.cells[MAX_COLUMNS:]):
        raise UnreadableTable([Problem("too_many_columns", header.number, facts={"limit": MAX_COLUMNS})])
    places: dict[str, tuple[int, str]] = {}
    unknown, problems = [], []
    for place, cell in enumerate(header.cells[:MAX_COLUMNS], 1):
        key, heading = _key(cell, known), strip_markup(cell[:_LONGEST_HEADING])
        if key in places:
            problems.append(
                Problem("column_twice", header.number, place, heading, facts={"other": places[key][0]})
            )
        elif key:
            places[key] = (place, heading)
        elif heading:
            unknown.append((place, heading))
    # Ignoring `Atque` would quietly give every weapon an attack of 0.
    absent = [word for word, key in known.items() if key not in places and len(word) > 4]
    for place, heading in unknown:
        if meant := get_close_matches(compact(heading), absent, 1, 0.85):
            problems.append(Problem("misspelt", header.number, place, heading, facts={"meant": meant[0]}))
    if problems:
        raise UnreadableTable(problems)
    return places, [heading for _place, heading in unknown]


def _alignment_problems(line: RawRow, header: RawRow) -> list[Problem]:
    """Signs that cells have slipped out of their columns."""
    if line.unclosed:
        return [Problem("unclosed_quote", line.number, line.unclosed)]
    if line.spaced and len(line.cells) != len(header.cells):
        return [Problem("uneven", line.number, min(len(line.cells), len(header.cells)) + 1)]
    for place, cell in enumerate(line.cells, 1):
        numbering = place == 1 and cell.isdigit()
        if cell and not numbering and not any(header.cells[place - 1 : place]):
            return [Problem("no_heading", line.number, place, value=cell)]
    return []
