"""`palestra scenario FILE...`: exits 0, 1 if an expectation differs, or 2 if a file cannot be played."""

import argparse
import json
import sys
from pathlib import Path

import msgspec

from combat.scenario.format import Scenario, Unplayable
from combat.scenario.outcome import differences, outcome
from combat.scenario.playing import Player
from warriors.rules.dice import BadDice

MAX_BYTES = 10_000_000


def read(path: Path) -> Scenario:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Unplayable(f"cannot be read: {error.strerror}") from None
    if len(content) > MAX_BYTES:
        raise Unplayable(f"larger than {MAX_BYTES:,} bytes")
    try:
        # The standard library tells UTF-8, with or without a mark, from UTF-16.
        return msgspec.convert(json.loads(content), Scenario)
    except UnicodeError:
        raise Unplayable("not UTF-8 or UTF-16 text: save it as UTF-8") from None
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise Unplayable(f"malformed: {error}") from None


def _play(path: Path) -> int:
    try:
        scenario = read(path)
        result = outcome(Player(scenario))
        found = list(differences(scenario.expect, result))
    except (Unplayable, BadDice, RecursionError, UnicodeError) as error:
        print(json.dumps({"error": f"{path}: {error}"}))
        return 2
    print(json.dumps(result))
    for difference in found:
        print(f"{path}: {difference}", file=sys.stderr)
    return 1 if found else 0


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "palestra scenario", description="Play scenarios and print their outcomes."
    )
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path)
    return max(_play(path) for path in parser.parse_args(argv).files)
