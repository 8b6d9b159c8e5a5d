"""Checks the pictures of a campaign's file, as an upload's are checked."""

from io import BytesIO
from typing import NamedTuple

from PIL import Image

from campaigns.pictures.images import decode, encode

# The chunks of a WebP that hold only its pixels and its size.
PLAIN_CHUNKS = (b"VP8 ", b"VP8L", b"VP8X", b"ALPH")


class CleanPicture(NamedTuple):
    content: bytes
    width: int
    height: int


def clean_picture(content: bytes, side: int) -> CleanPicture:
    """One that a site could have made is kept as it is, since each encoding blurs it. Others are redone."""
    pixels = decode(BytesIO(content), side)
    if _is_plain_webp(content):
        with Image.open(BytesIO(content), formats=["WEBP"]) as image:
            if image.size == pixels.size:
                return CleanPicture(content, *pixels.size)
    return CleanPicture(encode(pixels), *pixels.size)


def _is_plain_webp(content: bytes) -> bool:
    if (content[:4], content[8:12]) != (b"RIFF", b"WEBP") or _size_at(content, 4) + 8 != len(content):
        return False
    unseen, place = set(PLAIN_CHUNKS), 12
    while (chunk := content[place : place + 4]) in unseen:
        unseen.remove(chunk)
        size = _size_at(content, place + 4)
        place += 8 + size + size % 2
    return place == len(content)


def _size_at(content: bytes, place: int) -> int:
    return int.from_bytes(content[place : place + 4], "little")
