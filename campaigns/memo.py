"""Pieces of pages, kept under everything that they were drawn from, so that none can go stale.

They are in this process's memory, and so never outlive the release that drew them.
"""

from collections.abc import Callable, Hashable
from dataclasses import is_dataclass
from datetime import date, datetime
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import Model
from django.utils.functional import Promise
from django.utils.safestring import SafeString
from django.utils.timezone import get_current_timezone
from django.utils.translation import get_language
from msgspec import Struct, structs

Piece = TypeVar("Piece")

MOST_CHARACTERS = 12_000_000
# How many relations away from a row a piece may read.
REACH = 2
_PLAIN = {str, SafeString, int, bool, float, type(None), date, datetime}


class _Opaque(Exception):
    pass


def _fingerprint(value: Any, reach: int = REACH) -> Hashable:
    """Equal only for values that read the same. A row counts with the rows that it has loaded."""
    if type(value) in _PLAIN:
        return value  # type: ignore[no-any-return]
    if isinstance(value, Promise | str):
        return str(value)
    if isinstance(value, Model):
        parts = [*vars(value).values(), *(value._state.fields_cache.values() if reach else ())]
        parts.remove(value._state)
        reach -= 1
    elif isinstance(value, list | tuple):
        parts = list(value)
    elif isinstance(value, dict):
        parts = [*value, *value.values()]
    elif is_dataclass(value):
        parts = list(vars(value).values())
    elif isinstance(value, Struct):
        parts = list(structs.astuple(value))
    else:
        raise _Opaque
    return tuple([part if type(part) in _PLAIN else _fingerprint(part, reach) for part in parts])


class Shelf(Generic[Piece]):
    """It is emptied when it is full, which costs a reader less than keeping an order would."""

    def __init__(self) -> None:
        self._pieces: dict[Hashable, Piece] = {}
        self._characters = 0

    def get(self, key: Hashable) -> Piece | None:
        return self._pieces.get(key)

    def keep(self, key: Hashable, piece: Piece, characters: int) -> None:
        # However short, a piece takes some room.
        self._characters += characters + 1000
        if self._characters > MOST_CHARACTERS:
            self.clear()
        self._pieces[key] = piece

    def clear(self) -> None:
        self._pieces, self._characters = {}, 0


_PIECES: Shelf[SafeString] = Shelf()


def recall(place: Hashable, values: object, draw: Callable[[], SafeString]) -> SafeString:
    """`draw` may depend on the values, the language and the time zone, but not on the time."""
    try:
        key = place, _fingerprint(values), get_language(), get_current_timezone()
    except _Opaque:
        return draw()
    if (piece := _PIECES.get(key)) is not None:
        return piece
    queries = []

    def note(execute: Callable[..., Any], *query: Any) -> Any:
        queries.append(query)
        return execute(*query)

    with connection.execute_wrapper(note):
        piece = draw()
    # What it read from the database is not in its key.
    if not queries:
        _PIECES.keep(key, piece, len(piece) + len(repr(key[1])))
    return piece
