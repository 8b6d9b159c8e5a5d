"""Telling apart fighters who share a name."""

from collections.abc import Iterable
from itertools import count

from warriors.rules.folding import fold
from warriors.rules.limits import MAX_NAME


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """The name itself, or `Aulus (2)` if one of the `taken` reads the same, whatever its case or accents."""
    used = {fold(other) for other in taken}
    if fold(name) not in used:
        return name
    numbered = (name[: MAX_NAME - len(f" ({n})")] + f" ({n})" for n in count(2))
    return next(candidate for candidate in numbered if fold(candidate) not in used)
