"""From a file's bytes to its text. Where the encoding is in doubt, the file is refused, not garbled."""

import codecs
import re
import unicodedata

from warriors.tables.problems import Problem, Unreadable

MAX_BYTES = 1024 * 1024

# UTF-32's little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad]")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_LATIN_IN_UTF8 = re.compile(rb"\xc3[\x80-\xbf]|\xe2[\x80\x88][\x80-\xbf]")
# Accented letters of DOS and old Macs, which Windows-1252 would show as signs in the middle of a word.
_OTHER_CODE_PAGE = re.compile(rb"[A-Za-z][\x82\x87\xa1\xa2\xa4][a-z]")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable([Problem("too_large")])


def decode(content: bytes) -> str:
    check_size(len(content))
    if content.startswith(_WORKBOOKS):
        raise Unreadable([Problem("workbook")])
    try:
        text = content.decode(_encoding(content))
    except UnicodeError:
        raise Unreadable([Problem("encoding")]) from None
    text = text.rstrip("\x00\x1a")
    if "\x00" in text:
        raise Unreadable([Problem("encoding")])
    return tidy(text)


def tidy(text: str) -> str:
    """One kind of line break and of accent, and none of the invisible marks that copying brings along."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", re.sub(r"\r{1,2}\n|\r", "\n", text)))


def _encoding(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    even, odd = content[0::2].count(0), content[1::2].count(0)
    if abs(even - odd) > len(content) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        content.decode("utf-8")
    except UnicodeError:
        if _LATIN_IN_UTF8.search(content) or _OTHER_CODE_PAGE.search(content):
            raise
        return "cp1252"
    return "utf-8"
