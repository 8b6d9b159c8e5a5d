"""Lays merged cells out on a plain grid, for HTML and spreadsheets alike."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from warriors.tables.problems import Problem, UnreadableTable

# Merging repeats a text, so a small file could stand for an enormous grid.
MAX_CHARACTERS = 4 * 1024 * 1024
MAX_SPAN = 1000


class Cell(NamedTuple):
    """A cell, with the number of columns and of rows that it covers."""

    text: str
    columns: int = 1
    rows: int = 1


def unmerge(rows: Iterable[list[Cell]]) -> Iterator[list[str]]:
    """Give each place that a cell covers its text. As in HTML, a row does not list the places covered.

    A wide cell that has the only text of its row is a title, and makes a row of one cell.
    """
    # By column, the text that comes down from above, and for how many more rows.
    above: dict[int, tuple[str, int]] = {}
    size = 0
    for cells in rows:
        placed = {place: text for place, (text, _left) in above.items()}
        title = not any(placed.values()) and [cell.columns > 1 for cell in cells if cell.text] == [True]
        above = {place: (text, left - 1) for place, (text, left) in above.items() if left > 1}
        place = 0
        for cell in cells:
            while place in placed:
                place += 1
            for nth in range(min(cell.columns, MAX_SPAN)):
                placed[place] = text = "" if title and nth else cell.text
                if cell.rows > 1:
                    above[place] = ("" if title else text, cell.rows - 1)
                place += 1
            _check_size(size + place)
        texts = [placed.get(place, "") for place in range(max(placed, default=-1) + 1)]
        size += len(texts) + sum(map(len, texts))
        _check_size(size)
        yield [text for text in texts if text] if title else texts


def _check_size(size: int) -> None:
    if size > MAX_CHARACTERS:
        raise UnreadableTable([Problem("too_large")])
