"""`palestra scenario FILE...`: exits 0, 1 if an expectation differs, or 2 if a file cannot be played."""

import argparse
import json
import sys
from pathlib import Path

from combat.scenario import json_files
from combat.scenario.format import MAX_BYTES, Scenario, Unplayable
from combat.scenario.outcome import differences, outcome
from combat.scenario.playing import ScenarioRun
from warriors.rules.dice import BadDice


def read(path: Path) -> Scenario:
    return json_files.read(path, Scenario, MAX_BYTES)


def _play(path: Path) -> int:
    try:
        scenario = read(path)
        result = outcome(ScenarioRun(scenario))
        found = list(differences(scenario.expect, result))
    except (json_files.UnreadableFile, Unplayable, BadDice, RecursionError, UnicodeError) as error:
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
