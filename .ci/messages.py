"""Keeps the Spanish catalogue in step with the source: `update` rewrites it, and `check` only reports.

The catalogue is sorted, unwrapped and without locations, so that it changes only when a string does.
"""

import argparse
import ast
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import polib
from jinja2 import Environment
from jinja2.ext import extract_from_ast

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ("palestra", "combat", "warriors", "campaigns", "templates")
CATALOGUE = "locale/es/LC_MESSAGES/django.po"
PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[-+#0]*\d*(?:\.\d+)?[sdifr]|%|\{\w*(?:[!:][^{}]*)?\}")


def extract(root: Path) -> polib.POFile:
    """Every string in the source, untranslated."""
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    with TemporaryDirectory() as scratch:
        for folder in SOURCES:
            skipped = shutil.ignore_patterns("__pycache__", "locale")
            shutil.copytree(root / folder, Path(scratch, folder), ignore=skipped)
        Path(scratch, "locale").mkdir()
        Path(scratch, "jinja_messages.py").write_text("\n".join(jinja_calls(root)), encoding="utf-8")
        command = [sys.executable, "-m", "django", "makemessages", "--locale=es", "--no-location", "-v0"]
        subprocess.run(command, cwd=scratch, env=environment, check=True)
        return polib.pofile(str(Path(scratch, CATALOGUE)), wrapwidth=0)


def jinja_calls(root: Path) -> Iterator[str]:
    """makemessages cannot read Jinja, so it is given each of its translating calls as a line of Python."""
    for path in (root / "templates").rglob("*.jinja"):
        for _line, function, found in extract_from_ast(Environment().parse(path.read_text("utf-8"))):
            texts = [found] if isinstance(found, str) else [text for text in found or () if text]
            yield f"{function}({', '.join(map(repr, texts))}, 0)"


def key(entry: polib.POEntry) -> tuple[str, str, str]:
    return entry.msgid, entry.msgctxt or "", entry.msgid_plural


def placeholders(text: str) -> tuple[set[str], list[str]]:
    """The named ones, in any order, and the positional ones, in theirs."""
    found = [mark for mark in PLACEHOLDER.findall(text) if mark != "%%"]
    named = {mark for mark in found if re.match(r"%\(|\{\w", mark)}
    return named, [mark for mark in found if mark not in named]


def keeps_placeholders(source: polib.POEntry, spanish: polib.POEntry) -> bool:
    if not source.msgid_plural:
        return placeholders(spanish.msgstr) == placeholders(source.msgid)
    one, many = placeholders(source.msgid), placeholders(source.msgid_plural)
    # Either language may spell out the number one.
    return (
        placeholders(spanish.msgstr_plural[0]) in (one, many)
        and placeholders(spanish.msgstr_plural.get(1, "")) == many
    )


def faults(fresh: polib.POFile, tracked: polib.POFile) -> Iterator[str]:
    known = {key(entry): entry for entry in tracked if not entry.obsolete}
    for source in fresh:
        spanish = known.pop(key(source), None)
        if spanish is not None and spanish.fuzzy:
            yield f"fuzzy: {source.msgid!r}"
        elif spanish is None or not spanish.translated():
            yield f"missing: {source.msgid!r}"
        elif not keeps_placeholders(source, spanish):
            yield f"placeholders differ: {source.msgid!r}"
    yield from (f"no longer used: {entry.msgid!r}" for entry in known.values())


def unextractable(root: Path) -> Iterator[str]:
    """xgettext does not look inside f-strings, so a string translated there would stay in English."""
    for path in (path for folder in SOURCES for path in (root / folder).rglob("*.py")):
        for text in ast.walk(ast.parse(path.read_bytes())):
            if not isinstance(text, ast.JoinedStr):
                continue
            names = (ast.unparse(call.func) for call in ast.walk(text) if isinstance(call, ast.Call))
            if any(name == "_" or "gettext" in name for name in names):
                yield f"translated inside an f-string: {path.relative_to(root)}:{text.lineno}"


def merge(fresh: polib.POFile, tracked: polib.POFile) -> polib.POFile:
    known = {key(entry): entry for entry in tracked}
    fresh.header, fresh.metadata, fresh.metadata_is_fuzzy = tracked.header, tracked.metadata, False
    for entry in fresh:
        if (old := known.get(key(entry))) is not None:
            entry.msgstr, entry.msgstr_plural, entry.tcomment = old.msgstr, old.msgstr_plural, old.tcomment
            if old.fuzzy:
                entry.flags.insert(0, "fuzzy")
    fresh.sort(key=lambda entry: (entry.msgid.lower(), *key(entry)))
    return fresh


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["check", "update"])
    parser.add_argument("--root", type=Path, default=ROOT, help="the checkout")
    arguments = parser.parse_args()
    path = arguments.root / "palestra" / CATALOGUE
    if not shutil.which("xgettext"):
        sys.exit("Finding the strings to translate needs GNU gettext. Install it and try again.")
    if not path.exists():
        sys.exit(f"There is no catalogue at {path}.")

    fresh, tracked = extract(arguments.root), polib.pofile(str(path))
    if arguments.action == "update":
        tracked = merge(fresh, tracked)
        tracked.save(str(path))
    found = [*faults(fresh, tracked), *unextractable(arguments.root)]
    print(*found, f"Spanish: {len(fresh)} strings, {len(found)} to mend.", sep="\n")
    if found and arguments.action == "check":
        sys.exit(f"Run `make messages`, then edit palestra/{CATALOGUE}.")


if __name__ == "__main__":
    main()
