"""Anyone with the seed and the phrases must be able to work the faces out again."""

import hashlib
import hmac

import pytest

from combat.engine.dice import CommittedDice, Die, commitment

SEED = bytes(range(32))


@pytest.mark.parametrize("phrases", [(), ("Íñigo", "李慕白")])
@pytest.mark.parametrize("first", [0, 41])
def test_faces_follow_the_published_formula(phrases, first):
    salt = hashlib.sha256("\n".join(phrases).encode("utf-8")).hexdigest()
    dice = CommittedDice(SEED, phrases, first)
    for n, sides in enumerate([100, 20, 3, 6, 100], first):
        digest = hmac.new(SEED, f"{salt}:{n}".encode(), hashlib.sha256).hexdigest()
        assert dice.roll(0, "attack", sides) == Die(n, sides, 1 + int(digest, 16) % sides)


def test_the_commitment_is_the_sha256_of_the_seed():
    assert commitment(b"abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
