"""Whether a turn is a real choice: duels between freshly rolled warriors in random kit, who swap seats."""

import random
import time
from collections import Counter
from statistics import median

from campaigns.rules.house_rules import CREATION_DICE, HouseRules
from combat.engine.simulation import FastDice, play_out
from combat.engine.state import Entrant, Setup
from combat.policies.manners import MANNERS, always, best, plain
from warriors.rules.body import CHARACTERISTICS
from warriors.rules.dice import parse
from warriors.rules.equipment import STARTING_ARMOURS, Loadout, starting_weapons
from warriors.rules.sheet import Sheet, base_skill
from warriors.rules.stunts import STARTING_STUNTS

DUELS = 3000
BOOK = tuple(STARTING_STUNTS.values())
WEAPONS = [one for one in starting_weapons().values() if one.kind != "shield"]
SHIELDS = [one for one in starting_weapons().values() if one.kind == "shield"]


def rolled(rng):
    """Any weapon, any shield or none if a hand is free, and any armour."""

    def roll(trait):
        dice = parse(CREATION_DICE[trait])
        return dice.total(rng.randint(1, sides) for sides in dice.sides)

    numbers = {key: roll(key) for key in CHARACTERISTICS}
    main = rng.choice(WEAPONS)
    kit = Loadout(
        main,
        rng.choice([None, *SHIELDS]) if main.hands == 1 else None,
        rng.choice([*STARTING_ARMOURS.values()]),
    )
    return Sheet(numbers, *(base_skill(skill, numbers) + roll(skill) for skill in ("attack", "defence")), kit)


def duels(ours, theirs, count=DUELS):
    """The percentages won (a draw counts half) and drawn, the median rounds, and the turns a second."""
    rng, dice = random.Random(1), FastDice(random.Random(2).random)
    winners, rounds, turns, began = Counter(), [], 0, time.process_time()
    for _ in range(count // 2):
        pair = rolled(rng), rolled(rng)
        for first, second in (pair, pair[::-1]):
            setup = Setup((Entrant("ours", first), Entrant("theirs", second)), HouseRules(), stunts=BOOK)
            played = play_out(setup, dice, (ours, theirs))
            winners[played.state.verdict.winner] += 1
            rounds.append(played.state.round)
            turns += played.turns
    won, drawn = (100 * winners[side] / count for side in ("ours", None))
    return won + drawn / 2, drawn, median(rounds), turns / (time.process_time() - began)


def balance(report):
    report.figure("% won by the best choice, against plain attacks", duels(best, plain)[0], 62, at_least=True)
    for name in ("reckless", "wary", "cunning"):
        report.figure(f"% won by the {name} temperament", duels(MANNERS[name], plain)[0])
    for key in STARTING_STUNTS:
        report.figure(f"% won by {key} every turn", duels(always(key), plain)[0], 55)

    chosen = Counter()

    def counted(state):
        option = best(state)
        chosen[option.stunt] += 1
        return option

    _won, drawn, rounds, speed = duels(counted, counted)
    report.figure("% drawn when both choose best", drawn, 5)
    report.figure("Median rounds when both choose best", rounds)
    # The sweep costs less than the disarm, and one exchange ahead it does as much.
    for stunt in BOOK[:6]:
        share = 100 * chosen[stunt.key] / chosen.total()
        report.figure(f"% of turns in which {stunt.key} is best", share, 3, at_least=True)
    report.figure("Turns a second when both choose best, on one core", speed, 1500, at_least=True)
