"""Reading a JSON file that a person names on the command line. Whatever is wrong with it gets one line."""

import json
from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")


class Unreadable(Exception):
    pass


def read(path: Path, shape: type[T], max_bytes: int) -> T:
    try:
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from None
    if len(content) > max_bytes:
        raise Unreadable(f"larger than {max_bytes:,} bytes")
    try:
        # The standard library tells UTF-8, with or without a mark, from UTF-16.
        return msgspec.convert(json.loads(content), shape)
    except UnicodeError:
        raise Unreadable("not UTF-8 or UTF-16 text: save it as UTF-8") from None
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise Unreadable(f"malformed: {error}") from None
