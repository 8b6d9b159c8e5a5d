"""The reasons why a table is refused, as data. `warriors.importing.wording` puts them into words."""

from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Problem:
    """One fault and its place.

    Rows and columns count from 1, as a spreadsheet shows them. 0 means the whole file, or row.
    `quote` is how the row reads.
    """

    code: str
    row: int = 0
    column: int = 0
    heading: str = ""
    value: str = ""
    facts: dict[str, object] = field(default_factory=dict)
    quote: str = ""


class UnreadableTable(Exception):
    """A table that is refused, with all its problems."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(problems, key=lambda problem: (problem.row, problem.column))
        super().__init__(self.problems)


class BadCell(ValueError):
    """A cell that its column's parser refuses."""

    def __init__(self, code: str, **facts: object) -> None:
        super().__init__(code)
        self.code, self.facts = code, facts
