"""Compares two texts for a reader, and joins two people's changes to one text."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

# Comparing takes time by the square of the length, so longer runs are shown as replaced whole.
MAX_COMPARED = 1500
LINES_OF_CONTEXT = 2
_Change = tuple[int, int, tuple[str, ...]]


@dataclass(frozen=True)
class Run:
    kind: Literal["same", "removed", "added", "skipped"]
    text: str = ""


def differences(old: str, new: str) -> list[Run]:
    """Word by word. Unchanged lines far from any change are skipped. Equal texts give nothing."""
    runs: list[Run] = []
    before, done = _lines(old), 0
    for start, end, lines in _changes(before, _lines(new)):
        runs += _context(before[done:start], after_change=bool(runs), before_change=True)
        words, said = _words("".join(before[start:end])), 0
        for first, last, added in _changes(words, _words("".join(lines))):
            runs += [Run("same", "".join(words[said:first])), Run("removed", "".join(words[first:last]))]
            runs.append(Run("added", "".join(added)))
            said = last
        runs.append(Run("same", "".join(words[said:])))
        done = end
    if runs:
        runs += _context(before[done:], after_change=True, before_change=False)
    return [run for run in runs if run.text or run.kind == "skipped"]


def merge(base: str, ours: str, theirs: str) -> str | None:
    """`base` with the changes of both, or None if they changed the same lines."""
    lines = _lines(base)
    merged: list[str] = []
    done, last_start = 0, -1
    for start, end, added in sorted({*_changes(lines, _lines(ours)), *_changes(lines, _lines(theirs))}):
        if start < done or start == last_start:
            return None
        merged += [*lines[done:start], *added]
        done, last_start = end, start
    return "".join([*merged, *lines[done:]]).removesuffix("\n")


def _lines(text: str) -> list[str]:
    return [f"{line}\n" for line in text.split("\n")] if text else []


def _words(text: str) -> list[str]:
    return re.findall(r"\w+|\s+|.", text)


def _changes(old: list[str], new: list[str]) -> list[_Change]:
    """Each is a stretch of `old`, and what takes its place."""
    if old != new and max(len(old), len(new)) > MAX_COMPARED:
        return [(0, len(old), tuple(new))]
    steps = SequenceMatcher(None, old, new).get_opcodes()
    return [(start, end, tuple(new[first:last])) for tag, start, end, first, last in steps if tag != "equal"]


def _context(lines: list[str], after_change: bool, before_change: bool) -> list[Run]:
    head, tail = LINES_OF_CONTEXT * after_change, LINES_OF_CONTEXT * before_change
    if len(lines) <= head + tail:
        return [Run("same", "".join(lines))]
    return [
        Run("same", "".join(lines[:head])),
        Run("skipped"),
        Run("same", "".join(lines[len(lines) - tail :])),
    ]
