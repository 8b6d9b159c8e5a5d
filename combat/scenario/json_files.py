"""Reads a JSON file named on the command line. Any fault is reported in one line."""

import json
import re
from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")
EXCERPT = 100
_LAST_WORD = re.compile(r"\\?[\w.+-]*\s*")


class UnreadableFile(Exception):
    """A file that cannot be read, or is not the JSON expected."""


def read(path: Path, shape: type[T], max_bytes: int) -> T:
    try:
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
    except OSError as error:
        raise UnreadableFile(f"cannot be read: {error.strerror}") from None
    if len(content) > max_bytes:
        raise UnreadableFile(f"larger than {max_bytes:,} bytes")
    try:
        return msgspec.convert(_parsed(content), shape)
    except RecursionError:
        raise UnreadableFile("malformed: its brackets are nested too deeply") from None
    except (msgspec.ValidationError, UnicodeError) as error:
        raise UnreadableFile(f"malformed, or another kind of file: {one_line(error)}") from None


def _parsed(content: bytes) -> object:
    try:
        # The standard library tells UTF-8, with or without a mark, from UTF-16.
        return json.loads(content)
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data":
            raise UnreadableFile("cut off: it stops short in the middle of a letter") from None
        raise UnreadableFile("not UTF-8 or UTF-16 text: unpack it, or save it as UTF-8") from None
    except json.JSONDecodeError as error:
        raise UnreadableFile(_fault(error)) from None
    except ValueError:
        raise UnreadableFile("malformed: it has a number with thousands of digits") from None


def _fault(error: json.JSONDecodeError) -> str:
    text = error.doc.strip()
    if not text:
        return "it is empty"
    if text[0] not in "{[":
        return f"not JSON: it begins with {text[:20]!r}, where a {{ was due"
    place = f"line {error.lineno}, column {error.colno}"
    unclosed = error.msg != "Extra data"
    # In a file that merely stops, the fault is in the last word, or is a string that never closes.
    if error.msg.startswith("Unterminated") or (unclosed and _LAST_WORD.fullmatch(error.doc, error.pos)):
        return f"cut off: it stops short at {place}"
    return f"malformed at {place}: {error.msg}"


def one_line(error: Exception) -> str:
    """An error's text as one printable line.

    An error may quote the file, which may hold anything. Its middle is left out if it is long.
    """
    text = "".join(letter if letter.isprintable() else " " for letter in str(error))
    return text if len(text) <= 2 * EXCERPT else f"{text[:EXCERPT]}…{text[-EXCERPT:]}"
