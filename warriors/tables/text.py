"""Turns a file's bytes into text."""

import math
import re
import unicodedata

from charset_normalizer import from_bytes

from warriors.tables.problems import Problem, UnreadableTable

MAX_BYTES = 1024 * 1024

# Without this list, charset-normalizer takes short Spanish tables for Asian encodings.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad]")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UnreadableTable([Problem("too_large")])


def decode(content: bytes) -> str:
    check_size(len(content))
    if content.startswith(_WORKBOOKS):
        raise UnreadableTable([Problem("workbook")])
    # Tables are full of signs, which the library would count against a reading. It would also rank "âˆ’5"
    # above "−5", so UTF-8 with accents comes first.
    matches = from_bytes(content, cp_isolation=ENCODINGS, threshold=math.inf, language_threshold=1)
    match = min(matches, key=lambda one: not (one.encoding == "utf_8" and one.multi_byte_usage), default=None)
    if match is None:
        raise UnreadableTable([Problem("encoding")])
    return tidy(str(match).rstrip("\x00\x1a"))


def tidy(text: str) -> str:
    """Normalise line breaks and accents, and remove the invisible marks that copying brings along."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", re.sub(r"\r{1,2}\n|\r", "\n", text)))
