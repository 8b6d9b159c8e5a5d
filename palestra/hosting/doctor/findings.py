"""What a check says."""

from dataclasses import dataclass
from enum import StrEnum


class Level(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAULT = "FAULT"


@dataclass(frozen=True)
class Finding:
    level: Level
    found: str
    advice: str = ""


def ok(found: str) -> Finding:
    return Finding(Level.OK, found)


def note(found: str, advice: str) -> Finding:
    """Something that an operator may have chosen."""
    return Finding(Level.NOTE, found, advice)


def fault(found: str, advice: str) -> Finding:
    return Finding(Level.FAULT, found, advice)


def reason(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
