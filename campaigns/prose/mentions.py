"""Finds the @names in prose."""

import re
from collections.abc import Iterable

# A name may touch punctuation, but not the rest of a word, of a mail address or of a longer name.
BEFORE, AFTER = r"(?<![^\W_])", r"(?![_.+@-]?[^\W_])"
ADDRESS = r"(?:https?://|\bwww\.)[^][\s]+"


def mention_pattern(names: Iterable[str]) -> re.Pattern[str]:
    """Match a mention of any of the names, as group 1. An address matches too, to be skipped."""
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"{ADDRESS}|{BEFORE}@({longest_first}){AFTER}", re.IGNORECASE)


def mentioned(text: str, names: Iterable[str]) -> set[str]:
    """Return those of the names that the text mentions, case-folded."""
    return {name.casefold() for name in mention_pattern(names).findall(text) if name}
