"""`palestra check_armoury`: reads a table as an import would, with no database and no data folder."""

import argparse
import json
import sys
from pathlib import Path

from django.conf import settings

from warriors.importing.wording import describe_problem
from warriors.importing.workbooks.files import text_of
from warriors.tables.problems import UnreadableTable
from warriors.tables.text import MAX_BYTES
from warriors.tables.weapons import WEAPONS, summary

PURPOSE = "Print, as JSON, the weapons that an import would read from a file."


def check(path: Path) -> int:
    try:
        with path.open("rb") as file:
            table = WEAPONS.read(text_of(file.read(MAX_BYTES + 1), WEAPONS))
    except OSError as error:
        print(f"{path}: cannot be read: {error.strerror}", file=sys.stderr)
        return 1
    except UnreadableTable as refusal:
        for problem in refusal.problems:
            print(f"{path}: {describe_problem(problem)}", file=sys.stderr)
        return 1
    if table.ignored:
        print(f"{path}: columns left out: {', '.join(table.ignored)}", file=sys.stderr)
    for line in table.skipped:
        print(f"{path}: left out as a title or a remark: {line}", file=sys.stderr)
    print(json.dumps([summary(row) for row in table.rows], indent=2))
    return 0


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("palestra check_armoury", description=PURPOSE)
    parser.add_argument("file", metavar="FILE", type=Path)
    path = parser.parse_args(argv).file
    if not settings.configured:
        settings.configure(USE_I18N=False)
    return check(path)
