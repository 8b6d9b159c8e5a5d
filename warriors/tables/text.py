"""Turns a file's bytes into text, and refuses a file whose text comes out garbled."""

import math
import re
import unicodedata

from charset_normalizer import from_bytes

from warriors.tables.problems import Problem, UnreadableTable

MAX_BYTES = 1024 * 1024

# Without these lists, charset-normalizer takes short Spanish tables for Asian encodings.
_NARROW = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_WIDE_LETTERS = re.compile(rb"([ -~]\x00{1,3}){3}")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad]")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Almost any bytes are valid Windows-1252. This is how it shows accents from UTF-8, DOS or an old Mac.
_GARBLED = re.compile("Ã[^\x00-\x7fÀ-ÿ]|â[€ˆ][^\x00-\x7fÀ-ÿ]|[A-Za-z][‚‡¡¢¤][a-z]")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UnreadableTable([Problem("too_large")])


def decode(content: bytes) -> str:
    check_size(len(content))
    if content.startswith(_WORKBOOKS):
        raise UnreadableTable([Problem("workbook")])
    # Offered UTF-16 for a file that has no such letters, the library may read it as Chinese.
    encodings = _WIDE if _WIDE_LETTERS.search(content) else _NARROW
    # Tables are full of signs, so no amount of them counts against an encoding.
    matches = from_bytes(content, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    # Bytes that are valid UTF-8 are UTF-8, even where the library ranks their Windows-1252 reading higher.
    match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    text = str(match).rstrip("\x00\x1a")
    if match is None or "\x00" in text or (match.encoding == "cp1252" and _GARBLED.search(text)):
        raise UnreadableTable([Problem("encoding")])
    return tidy(text)


def tidy(text: str) -> str:
    """Normalise line breaks and accents, and remove the invisible marks that copying brings along."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", re.sub(r"\r{1,2}\n|\r", "\n", text)))
