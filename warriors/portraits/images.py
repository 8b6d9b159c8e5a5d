"""Turns an upload into a portrait."""

from typing import IO

from campaigns.pictures.images import FORMATS, MAX_MEGABYTES, MAX_MEGAPIXELS, decode, encode

__all__ = ["FORMATS", "MAX_MEGABYTES", "MAX_MEGAPIXELS", "SIDE", "portrait_from"]

SIDE = 512


def portrait_from(upload: IO[bytes]) -> bytes:
    """A small WebP made from an upload. Raises `ValidationError` if it is too large or is no picture."""
    return encode(decode(upload, SIDE))
