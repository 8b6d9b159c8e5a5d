"""Pieces of pages, cached in each process's memory.

Nothing is invalidated. A key holds every value that its piece shows, so a change makes a new key.
"""

from collections.abc import Callable
from hashlib import sha256
from typing import TypeVar, cast

import msgspec
from django.core.cache import BaseCache, caches
from django.utils.functional import Promise
from django.utils.safestring import SafeString
from django.utils.translation import get_language

Piece = TypeVar("Piece")


def fragment_cache() -> BaseCache:
    """Django's `{% cache %}` tag uses this alias too."""
    return caches["template_fragments"]


def _as_plain_data(value: object) -> object:
    if isinstance(value, SafeString):
        return {"safe text": value.encode()}
    if isinstance(value, Promise):
        text = str(value)
        return _as_plain_data(text) if isinstance(text, SafeString) else text
    raise TypeError(f"A key is made of plain data, and cannot hold a {type(value).__name__}.")


_ENCODER = msgspec.msgpack.Encoder(enc_hook=_as_plain_data)


def fragment_key(name: str, *values: object) -> str:
    """A cache key for these values in the reader's language.

    Give it his time zone too if the piece shows a time.
    """
    return f"{name}:{sha256(_ENCODER.encode((get_language(), values))).hexdigest()}"


def cached(key: str, make: Callable[[], Piece]) -> Piece:
    # `get_or_set` would store a new piece and then read it back.
    cache = fragment_cache()
    if (piece := cache.get(key)) is None:
        cache.set(key, piece := make())
    return cast(Piece, piece)
