"""`palestra simulate FILE --fights N --seed S`: a scenario's fighters, many times, with no database."""

import argparse
import json
import random
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from combat.engine.simulation import FastDice, play_out
from combat.engine.state import DEFAULT_ROUNDS, MAX_ROUNDS, Setup, Terms
from combat.policies.manners import MANNERS, Player, player_named
from combat.scenario import json_files
from combat.scenario.format import MAX_BYTES, FighterEntry, Matchup, Unplayable
from warriors.rules.dice import MAX_DICE, MAX_SIDES, BadDice
from warriors.rules.sheet import damage_modifier

MAX_FIGHTS = 1_000_000
MAX_FIGHTERS = 100


def simulate(setup: Setup, fights: int, seed: int, players: Sequence[Player] = ()) -> dict[str, object]:
    dice = FastDice(random.Random(seed).random)
    winners: Counter[str | None] = Counter()
    rounds = []
    for _ in range(fights):
        state = play_out(setup, dice, players).state
        assert state.verdict
        winners[state.verdict.winner] += 1
        rounds.append(max(1, state.round))
    middle = median(rounds)
    return {
        "fights": fights,
        "wins": {entrant.side: winners[entrant.side] for entrant in setup.entrants},
        "draws": winners[None],
        "median_rounds": int(middle) if middle == int(middle) else middle,
    }


def _require_playable(setup: Setup) -> None:
    if len({entrant.side for entrant in setup.entrants}) < 2:
        raise Unplayable("all its fighters are on one side")
    if len(setup.entrants) > MAX_FIGHTERS:
        raise Unplayable(f"it has {len(setup.entrants):,} fighters, and the most is {MAX_FIGHTERS}")
    # The reflex weighs every total that a blow can roll.
    for entrant in setup.entrants:
        if sum(damage_modifier(entrant.sheet.characteristics, setup.rules).sides) > MAX_DICE * MAX_SIDES:
            raise Unplayable("its house rules give a damage modifier of more dice than can be weighed")


def _player(setup: Setup, fighter: FighterEntry) -> Player:
    if not (player := player_named(fighter.plays, setup.stunts)):
        known = ", ".join(MANNERS)
        raise Unplayable(
            f"{fighter.name} plays {fighter.plays!r}, which is not in the book, nor one of {known}"
        )
    return player


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "palestra simulate", description="Fight a scenario's fighters many times."
    )
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--fights", metavar="N", type=int, default=1000)
    parser.add_argument(
        "--seed", metavar="S", type=int, default=0, help="the same seed gives the same result"
    )
    parser.add_argument("--rounds", metavar="R", type=int, default=DEFAULT_ROUNDS, help="the round limit")
    given = parser.parse_args(argv)
    for name, most in (("fights", MAX_FIGHTS), ("rounds", MAX_ROUNDS)):
        if not 1 <= getattr(given, name) <= most:
            parser.error(f"--{name} must be from 1 to {most:,}")
    try:
        matchup = json_files.read(given.file, Matchup, MAX_BYTES)
        setup = replace(matchup.setup(), terms=Terms(given.rounds))
        _require_playable(setup)
        players = [_player(setup, fighter) for fighter in matchup.fighters]
        print(json.dumps(simulate(setup, given.fights, given.seed, players)))
    except (json_files.UnreadableFile, Unplayable, BadDice) as error:
        print(f"{given.file}: {json_files.one_line(error)}", file=sys.stderr)
        return 2
    return 0
