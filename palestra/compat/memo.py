"""Stands in for `campaigns.memo`, whose keys were guessed from any values."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from django.utils.safestring import SafeString

Piece = TypeVar("Piece")

MOST_CHARACTERS = 12_000_000
REACH = 2


class Shelf(Generic[Piece]):
    """A mapping that is emptied when it is full."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self._pieces: dict[Hashable, Piece] = {}
        self._characters = 0

    def get(self, key: Hashable) -> Piece | None:
        return self._pieces.get(key)

    def keep(self, key: Hashable, piece: Piece, characters: int) -> None:
        if self._characters > MOST_CHARACTERS:
            self.clear()
        self._characters += characters + 1000
        self._pieces[key] = piece


def recall(place: Hashable, values: object, draw: Callable[[], SafeString]) -> SafeString:
    """Draws the piece every time."""
    return draw()


def _moment(part: Any) -> tuple[str, int, tuple[str, ...]]:
    return part.fight.commitment, part.state.seq, part.cast.names


# `Part.moment`, which was part of a key.
moment = property(_moment)
