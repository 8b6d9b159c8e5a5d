"""Finds a table's headings and reads its rows. It gives every row, or every problem: never some of each."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any

from warriors.tables.cells import normalise
from warriors.tables.headings import MAX_COLUMNS, Column, HeadingReader, Headings
from warriors.tables.layouts import RawRow, layouts
from warriors.tables.problems import BadCell, Problem, UnreadableTable
from warriors.tables.skipped_rows import find_skipped_rows
from warriors.tables.writing import unescape_formulas

__all__ = ["MAX_COLUMNS", "MAX_ROWS", "MAX_TITLE_ROWS", "Column", "ParsedTable", "Row", "TableSchema"]

MAX_ROWS = 2000
MAX_TITLE_ROWS = 100
_NOTHING = ("", "-", "--", "---", "n/a")
# An empty row, or the end of the code block that a table was posted in.
_FILLER = ("", "```", "[/code]", "[/CODE]")


@dataclass(frozen=True)
class Row:
    """One parsed row. `values` has only the columns that the table has."""

    number: int
    values: dict[str, Any]
    places: dict[str, tuple[int, str]]
    quote: str = ""

    def problem(self, code: str, key: str, value: object = None, **facts: object) -> Problem:
        column, heading = self.places.get(key, (0, ""))
        shown = self.values.get(key, "") if value is None else value
        return Problem(code, self.number, column, heading, str(shown), facts, self.quote)


@dataclass(frozen=True)
class ParsedTable:
    """The rows read, the headings of the columns ignored, and the titles and remarks that were `skipped`."""

    rows: list[Row]
    ignored: list[str]
    skipped: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class TableSchema:
    """The columns and checks of one kind of table.

    Of each group in `needs`, a table must have one column; the first group is for names.
    `check` finds faults across cells and rows.
    """

    columns: Mapping[str, Column]
    needs: tuple[tuple[str, ...], ...]
    check: Callable[[list[Row]], Iterator[Problem]]

    def read(self, text: str) -> ParsedTable:
        rows: list[Row] = []
        problems: list[Problem] = []
        ignored: list[str] = []
        skipped: list[str] = []
        for headings, lines in self._sections(text):
            if headings.problems:
                raise UnreadableTable(headings.problems)
            ignored += headings.ignored
            names = max(headings.places[key][0] for key in self.needs[0] if key in headings.places)
            not_rows = find_skipped_rows(lines, headings, names)
            for line in lines:
                row = Row(line.number, {}, headings.places, line.quote)
                if line.number in not_rows:
                    skipped.append(line.quote)
                elif found := _alignment_problems(line, headings.line) or self._fill(row, line, headings):
                    problems += [replace(problem, quote=row.quote) for problem in found]
                else:
                    rows.append(row)
        problems += self.check(rows)
        if problems or not rows:
            raise UnreadableTable(problems or [Problem("no_rows")])
        return ParsedTable(rows, list(dict.fromkeys(ignored)), skipped)

    def fits(self, text: str) -> bool:
        """Whether the text has the headings of this kind of table."""
        try:
            self._find_header(text)
        except UnreadableTable:
            return False
        return True

    @cached_property
    def _headings(self) -> HeadingReader:
        return HeadingReader(self.columns)

    def _missing(self, keys: set[str]) -> list[str]:
        return [group[0] for group in self.needs if not keys.intersection(group)]

    def _sections(self, text: str) -> list[tuple[Headings, list[RawRow]]]:
        """Each row of headings that has lines under it, and those lines. Their columns may differ."""
        header, rest = self._find_header(text)
        sections: list[tuple[RawRow, list[RawRow]]] = [(header, [])]
        for count, line in enumerate(line for line in rest if "".join(line.cells) not in _FILLER):
            if count >= MAX_ROWS:
                raise UnreadableTable([Problem("too_many_rows", facts={"limit": MAX_ROWS})])
            if _has_values(line) or self._missing(self._headings.named_in(line)):
                sections[-1][1].append(line)
            else:
                sections.append((line, []))
        return [(self._headings.read(header), lines) for header, lines in sections if lines]

    def _find_header(self, text: str) -> tuple[RawRow, Iterator[RawRow]]:
        """The earliest row, in any layout, that names every column needed."""
        complete, partial = [], []
        for lines in layouts(text):
            for line in islice(lines, MAX_TITLE_ROWS):
                keys = self._headings.named_in(line)
                if not (missing := self._missing(keys)):
                    complete.append(((line.number, -len(keys)), line, lines))
                    break
                if keys:
                    partial.append((len(keys), line, missing))
        if complete:
            return min(complete, key=lambda found: found[0])[1:]
        if not partial:
            raise UnreadableTable([Problem("no_header" if text.strip() else "no_rows")])
        _count, line, missing = max(partial, key=lambda found: found[0])
        raise UnreadableTable(
            Problem("no_column", line.number, facts={"wanted": self.columns[key]}, quote=line.quote)
            for key in missing
        )

    def _fill(self, row: Row, line: RawRow, headings: Headings) -> list[Problem]:
        faults: dict[int, Problem] = {}
        for key, (place, _heading) in row.places.items():
            column = self.columns[key]
            cell = unescape_formulas(line.cells[place - 1]).strip() if place <= len(line.cells) else ""
            try:
                text = cell if _is_blank(cell) else headings.share(key, cell)
                if text if column.literal else not _is_blank(text):
                    row.values[key] = column.read(text)
                elif column.blank is None:
                    raise BadCell("required")
                else:
                    row.values[key] = column.blank
            except BadCell as bad:
                # Columns that share a cell may find the same fault in it.
                faults.setdefault(place, row.problem(bad.code, key, cell, **bad.facts))
        return list(faults.values())


def _is_blank(text: str) -> bool:
    return len(text) <= max(map(len, _NOTHING)) and normalise(text) in _NOTHING


def _has_values(line: RawRow) -> bool:
    """A quick sign that it is no row of headings."""
    return any(cell[:1].isdigit() for cell in line.cells)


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
