"""Why a table is refused, as facts. `warriors.importing.wording` puts them into the reader's language."""

from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Problem:
    """Rows and columns count from 1, as a spreadsheet shows them. 0 means the whole file, or row."""

    code: str
    row: int = 0
    column: int = 0
    heading: str = ""
    value: str = ""
    facts: dict[str, object] = field(default_factory=dict)


class Unreadable(Exception):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(problems, key=lambda problem: (problem.row, problem.column))
        super().__init__(self.problems)


class BadCell(ValueError):
    def __init__(self, code: str, **facts: object) -> None:
        super().__init__(code)
        self.code, self.facts = code, facts
