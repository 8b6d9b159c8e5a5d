"""Works out which column each heading of a table names."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from warriors.tables.cells import compact, normalise, spellings
from warriors.tables.layouts import RawRow
from warriors.tables.markup import strip_markup
from warriors.tables.problems import BadCell, Problem

MAX_COLUMNS = 200
_LONGEST_HEADING = 100
_BONUS = re.compile(r"\b(?:bon(?:o|os|us|if|ificador|ificacion)?|mod(?:if|ifier|ificador)?|del?|al?|la|to)\b")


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
    # Its heading may say that it is a bonus, as `Bonif. Ataque` does.
    bonus: bool = False
    # Headings that name it only in a table that has none of those in `spelt`.
    or_else: str = ""

    def heading(self, language: str) -> str:
        return self.spelt.split(",")[language.startswith("es")]


@dataclass
class Headings:
    """A row of headings, understood. `places` has each column's number, from 1, and its heading as typed."""

    line: RawRow
    places: dict[str, tuple[int, str]] = field(default_factory=dict)
    # For a column under a heading such as `PA/PV`: the columns that the heading's parts name.
    parts: dict[str, list[str | None]] = field(default_factory=dict)
    ignored: list[str] = field(default_factory=list)
    # The places of the columns that are ignored whole.
    unread: set[int] = field(default_factory=set)
    problems: list[Problem] = field(default_factory=list)

    def share(self, key: str, text: str) -> str:
        """The column's share of a cell's text."""
        if not (keys := self.parts.get(key)):
            return text
        pieces = text.split("/")
        if len(pieces) != len(keys) and (len(pieces) > 1 or any(keys[1:])):
            raise BadCell("parts", count=len(keys))
        return pieces[keys.index(key)].strip()


class HeadingReader:
    """Knows the ways in which people head one kind of table's columns."""

    def __init__(self, columns: Mapping[str, Column]) -> None:
        self._columns = columns
        self._known = spellings({key: column.spelt for key, column in columns.items()})
        self._or_else = spellings({key: column.or_else for key, column in columns.items() if column.or_else})

    def named_in(self, line: RawRow) -> set[str]:
        """The columns that a row would name, if it were the headings."""
        return {key for keys in self._keys_by_cell(line) for key in keys if key}

    def read(self, line: RawRow) -> Headings:
        found = Headings(line)

        def refuse(code: str, place: int = 0, heading: str = "", **facts: object) -> None:
            found.problems.append(Problem(code, line.number, place, heading, facts=facts, quote=line.quote))

        if any(line.cells[MAX_COLUMNS:]):
            refuse("too_many_columns", limit=MAX_COLUMNS)
        unknown = []
        for place, (heading, keys) in enumerate(zip(_texts(line), self._keys_by_cell(line), strict=True), 1):
            for key in filter(None, keys):
                if key in found.places:
                    refuse("column_twice", place, heading, other=found.places[key][0])
                    continue
                found.places[key] = (place, heading)
                if len(keys) > 1:
                    found.parts[key] = keys
            if not any(keys) and heading:
                unknown.append((place, heading))
            elif len(keys) > 1:
                found.ignored += [
                    part.strip() for part, key in zip(_parts(heading), keys, strict=True) if not key
                ]
        # Ignoring `Atque` would quietly give every weapon an attack of 0.
        absent = [word for word, key in self._known.items() if key not in found.places and len(word) > 4]
        for place, heading in unknown:
            if meant := get_close_matches(compact(heading), absent, 1, 0.85):
                refuse("misspelt", place, heading, meant=self._columns[self._known[meant[0]]])
            found.ignored.append(heading)
            found.unread.add(place)
        return found

    def _keys_by_cell(self, line: RawRow) -> list[list[str | None]]:
        named = [self._keys(heading, self._known) for heading in _texts(line)]
        taken = {key for keys in named for key in keys}
        spare = {word: key for word, key in self._or_else.items() if key not in taken}
        return [self._keys(heading, self._known | spare) for heading in _texts(line)] if spare else named

    def _keys(self, heading: str, known: dict[str, str]) -> list[str | None]:
        """One column, or one for each part of a heading such as `Ataque/Defensa`."""
        if (key := self._key(heading, known)) or "/" not in heading:
            return [key]
        keys = [self._key(part, known) for part in _parts(heading)]
        first = next(filter(None, keys), None)
        # `Daño / Damage` says one thing twice, and under `Weapon/Shield` a name is a name.
        whole = (
            not first or set(keys) == {first} or (self._columns[first].literal and set(keys) == {first, None})
        )
        return [first] if whole else keys

    def _key(self, heading: str, known: dict[str, str]) -> str | None:
        """A remark in brackets, as in `Ataque (%)`, counts only if it tells two columns apart."""
        if not heading:
            return None
        bare = _without_remarks(heading)
        if key := known.get(compact(heading)) or known.get(compact(bare)):
            return key
        key = known.get(compact(_BONUS.sub("", normalise(bare).replace("_", " "))))
        return key if key and self._columns[key].bonus else None


def _texts(line: RawRow) -> list[str]:
    return [strip_markup(cell[:_LONGEST_HEADING]) for cell in line.cells[:MAX_COLUMNS]]


def _without_remarks(heading: str) -> str:
    return re.sub(r"\(.*\)|\[.*\]", "", heading)


def _parts(heading: str) -> list[str]:
    return _without_remarks(heading).split("/")
