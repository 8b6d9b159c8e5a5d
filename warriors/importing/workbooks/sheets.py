"""A program that reads a workbook on standard input, and prints each sheet's text in a JSON list."""

import csv
import io
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import repeat
from typing import Any
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from warriors.tables.merging import MAX_SPAN, Cell, unmerge

MAX_MEMORY = 512 * 1024 * 1024
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}

Sheet = Iterator[list[Cell]]


def sheets_of(content: bytes) -> list[str]:
    """Each sheet as tab-separated text."""
    with ZipFile(io.BytesIO(content)) as archive:
        if "content.xml" in archive.namelist():
            sheets = map(_ods_rows, fromstring(archive.read("content.xml")).iter(f"{_TABLE}table"))
            return [_as_text(sheet) for sheet in sheets]
    # It is slow to import.
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(content), data_only=True, keep_links=False)
    return [_as_text(_xlsx_rows(sheet)) for sheet in book.worksheets if sheet.sheet_state == "visible"]


def _as_text(sheet: Sheet) -> str:
    out = io.StringIO()
    writer = csv.writer(out, delimiter="\t", lineterminator="\n")
    for texts in unmerge(sheet):
        # A name by itself keeps an empty cell beside it: unlike a merged title, it may be an unfinished row.
        while len(texts) > 2 and not texts[-1]:
            texts.pop()
        writer.writerow(texts if any(texts) else [])
    return out.getvalue().rstrip("\n") + "\n"


def _xlsx_rows(sheet: Any) -> Sheet:
    from openpyxl.cell import MergedCell

    sizes = {(area.min_row, area.min_col): area.size for area in sheet.merged_cells.ranges}
    for row in sheet.iter_rows(min_row=1, min_col=1):
        yield [
            Cell(_shown(cell), **sizes.get((cell.row, cell.column), {}))
            for cell in row
            if not isinstance(cell, MergedCell)
        ]


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value).strip()
    # What was typed as 62% is stored as 0.62.
    percent = "%" in cell.number_format and not any(sign in cell.number_format for sign in ('"%', "\\%"))
    return f"{value * 100:.12g}%" if percent else f"{value:.12g}"


def _ods_rows(table: Element) -> Sheet:
    for row in table.iter(f"{_TABLE}table-row"):
        cells: list[Cell] = []
        for cell in row.findall(f"{_TABLE}table-cell"):
            text = "\n".join(map(_ods_text, cell.findall(f"{_TEXT}p"))).strip()
            spans = _count(cell, "columns-spanned"), _count(cell, "rows-spanned")
            cells += [Cell(text, *spans)] * min(_count(cell, "columns-repeated"), MAX_SPAN)
        while len(cells) > 2 and cells[-1] == Cell(""):
            cells.pop()
        # A sheet often ends in a million empty rows.
        times = _count(row, "rows-repeated")
        yield from repeat(cells, times if any(cell.text for cell in cells) else min(times, MAX_SPAN))


def _ods_text(element: Element) -> str:
    inside = "".join(_ods_text(child) + (child.tail or "") for child in element)
    return _SPACES.get(element.tag, "") + (element.text or "") + inside


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


if __name__ == "__main__":
    # Only some systems can limit a program's memory.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    json.dump(sheets_of(sys.stdin.buffer.read()), sys.stdout)
