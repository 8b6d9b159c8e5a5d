"""`palestra verify FILE`: checks an export's dice, with no database. Exits 0, or 1 saying what is wrong."""

import argparse
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any
from unicodedata import normalize

import msgspec
from msgspec import Meta, Struct

from combat.engine.dice import CommittedDice, Die, commitment
from combat.engine.events import FightClosed
from combat.scenario import json_files

EXPORT_VERSION = 1
MAX_BYTES = 50_000_000


class Mismatch(Exception):
    """Why an export does not verify."""


class EarlierCommitment(Struct, frozen=True, forbid_unknown_fields=True):
    """The fight was moved from a site where it had this commitment, with so many `dice` rolled in all."""

    commitment: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
    dice: Annotated[int, Meta(ge=0)]


class ExportedDice(Struct, frozen=True):
    commitment: str
    seed: str | None
    phrases: list[str]
    rolls: list[tuple[Annotated[int, Meta(ge=1)], int]]
    earlier: list[EarlierCommitment] = []


class FightExport(Struct, frozen=True):
    """The part of a fight's export that checking its dice needs."""

    version: Annotated[int, Meta(ge=1)]
    dice: ExportedDice
    events: list[dict[str, Any]]


def verify(export: FightExport, earlier_seeds: Sequence[bytes] = ()) -> dict[str, range]:
    """Raise `Mismatch` unless every die follows from its committed seed and the phrases.

    Return, by commitment, the dice that were rolled before a move and whose seed was not given.
    """
    dice = export.dice
    if export.version > EXPORT_VERSION:
        raise Mismatch(f"its version is {export.version}, which needs a newer Palestra")
    if dice.seed is None:
        raise Mismatch("it has no seed, because the fight was not closed: export it again once it is")
    if not re.fullmatch("[0-9a-f]{64}", dice.seed):
        raise Mismatch("the seed is not 64 lower-case hexadecimal digits")
    if commitment(seed := bytes.fromhex(dice.seed)) != dice.commitment:
        raise Mismatch("the seed does not match the commitment")
    _check_phrases(export)
    seeds = {commitment(one): one for one in earlier_seeds}
    if seeds.keys() - {one.commitment for one in dice.earlier}:
        raise Mismatch("an earlier seed matches none of its earlier commitments")
    unchecked, first = {}, 0
    for earlier in dice.earlier:
        if not first <= earlier.dice <= len(dice.rolls) or earlier.commitment in unchecked:
            raise Mismatch("its earlier commitments do not fit its dice")
        span, first = range(first, earlier.dice), earlier.dice
        if earlier.commitment in seeds:
            _check_faces(dice, seeds[earlier.commitment], span)
        elif span:
            unchecked[earlier.commitment] = span
    _check_faces(dice, seed, range(first, len(dice.rolls)))
    _check_events(export)
    return unchecked


def _check_faces(dice: ExportedDice, seed: bytes, numbers: range) -> None:
    committed = CommittedDice(seed, [normalize("NFC", phrase) for phrase in dice.phrases])
    for n in numbers:
        sides, face = dice.rolls[n]
        if (due := committed.face(n, sides)) != face:
            raise Mismatch(f"die {n}, a d{sides}, shows {face}, but the seed and the phrases give {due}")


def _check_phrases(export: FightExport) -> None:
    setup = export.events[0].get("setup") if export.events else None
    if not isinstance(setup, dict) or setup.get("phrases") != export.dice.phrases:
        raise Mismatch("the phrases are not the ones that the first event fixed")


def _check_events(export: FightExport) -> None:
    """Check that the events contain every die, once each and in order."""
    rolls, n = export.dice.rolls, 0
    for number, event in enumerate(export.events, 1):
        for die in dice_in(event):
            if die.n != n or n >= len(rolls):
                raise Mismatch(f"event {number} has die {die.n}, where die {n} of {len(rolls)} was due")
            if (die.sides, die.face) != rolls[n]:
                sides, face = rolls[n]
                raise Mismatch(
                    f"event {number} has {die.face} on a d{die.sides}, but die {n} is {face} on a d{sides}"
                )
            n += 1
    if n < len(rolls):
        raise Mismatch(f"die {n} is in no event")
    if export.events[-1].get("type") != FightClosed.__name__:
        raise Mismatch("its events stop before the fight is closed, so dice may be missing from the end")


def dice_in(event: dict[str, Any]) -> Iterator[Die]:
    """The dice of an event. An event, as plain data, has its one die under `die`, or several under `dice`."""
    yield from msgspec.convert(event.get("dice", []), list[Die])
    if "die" in event:
        yield msgspec.convert(event["die"], Die)


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("palestra verify", description="Check the dice of an exported fight.")
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument(
        "--earlier-seed",
        metavar="SEED",
        type=bytes.fromhex,
        action="append",
        default=[],
        help="For a fight that was moved: the seed that the site which it left has since shown.",
    )
    given = parser.parse_args(argv)
    path = given.file
    try:
        export = json_files.read(path, FightExport, MAX_BYTES)
        unchecked = verify(export, given.earlier_seed)
    except (json_files.UnreadableFile, Mismatch, msgspec.ValidationError, UnicodeError) as error:
        print(f"{path}: {error}", file=sys.stderr)
        return 1
    sys.stdout.write("".join(f"{line}\n" for line in _report(export.dice, unchecked)))
    return 0


def _report(dice: ExportedDice, unchecked: dict[str, range]) -> Iterator[str]:
    total = len(dice.rolls)
    if dice.earlier:
        checked = total - sum(map(len, unchecked.values()))
        yield f"This fight was moved from another site. {checked} of its {total} dice follow from their seed."
    else:
        yield f"The seed matches the commitment, and all {total} dice follow from it."
    for earlier, span in unchecked.items():
        yield f"NOT CHECKED: dice {span[0]} to {span[-1]}, which need the --earlier-seed of {earlier}"
    yield f"Compare the commitment and that count with those in your notices: {dice.commitment}"
