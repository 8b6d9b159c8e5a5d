"""Writes CSV in which no cell runs as a formula.

`unescape_formulas` exactly undoes `escape_formulas`, so an export imports back.
"""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# A spreadsheet set to another delimiter starts a cell after any of these marks, even between quotes.
_CELL_START = r"(^|[,;\t\n])"
_FORMULA = r"""(?=['"]*+(?:[+\-@＋－＠]| *+[=＝]))"""


def escape_formulas(text: str) -> str:
    return re.sub(_CELL_START + _FORMULA, r"\1'", text)


def unescape_formulas(text: str) -> str:
    return re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", text)


def write(rows: Iterable[Sequence[str | int]], delimiter: str) -> bytes:
    """The rows as CSV, with a byte-order mark, without which Excel garbles accents."""
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(
        [cell if isinstance(cell, int) else escape_formulas(cell.strip()) for cell in row] for row in rows
    )
    return out.getvalue().encode("utf-8-sig")
