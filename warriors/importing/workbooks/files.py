"""Gives the text of a file, whether it is text or a workbook."""

import json
import subprocess
import sys

from warriors.tables.problems import Problem, UnreadableTable
from warriors.tables.reading import TableSchema
from warriors.tables.text import check_size, decode, tidy

MAX_SECONDS = 10
MAX_SHEETS = 30
_ZIP = b"PK\x03\x04"


def text_of(content: bytes, schema: TableSchema) -> str:
    """The file as text. A workbook gives the sheets that have the schema's headings, or else its first."""
    if not content.startswith(_ZIP):
        return decode(content)
    check_size(len(content))
    sheets = [tidy(sheet) for sheet in _sheets(content) if sheet.strip()]
    check_size(sum(len(sheet.encode()) for sheet in sheets))
    if len(sheets) > MAX_SHEETS:
        raise UnreadableTable([Problem("workbook")])
    return "\n".join([sheet for sheet in sheets if schema.fits(sheet)] or sheets[:1])


def _sheets(content: bytes) -> list[str]:
    """A tiny workbook can describe billions of cells, so it is opened by a process that can be stopped."""
    command = [sys.executable, "-P", "-m", "warriors.importing.workbooks.sheets"]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=MAX_SECONDS, check=True)
    except subprocess.SubprocessError:
        raise UnreadableTable([Problem("workbook")]) from None
    sheets: list[str] = json.loads(done.stdout)
    return sheets
