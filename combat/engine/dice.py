"""Where faces come from. The engine asks by roller and purpose, and never rolls by itself."""

import hashlib
import hmac
from collections.abc import Iterable
from typing import Protocol

from msgspec import Struct


class Die(Struct, frozen=True):
    """The fight's die number `n`, counted from 0."""

    n: int
    sides: int
    face: int


class Dice(Protocol):
    def roll(self, who: int, purpose: str, sides: int) -> Die: ...


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


class CommittedDice:
    """Faces that follow from a secret seed and the players' phrases. `n` is the next die's number."""

    def __init__(self, seed: bytes, phrases: Iterable[str], n: int = 0) -> None:
        self._seed = seed
        self._salt = hashlib.sha256("\n".join(phrases).encode()).hexdigest()
        self.n = n

    def face(self, n: int, sides: int) -> int:
        digest = hmac.digest(self._seed, f"{self._salt}:{n}".encode(), "sha256")
        return 1 + int.from_bytes(digest, "big") % sides

    def roll(self, who: int, purpose: str, sides: int) -> Die:
        self.n += 1
        return Die(self.n - 1, sides, self.face(self.n - 1, sides))
