"""How often a median warrior wins on each rung of the arena's ladder, with every suggested ruling applied."""

import random
from itertools import pairwise
from statistics import mean, median

from combat.engine.simulation import FastDice, play_out
from combat.engine.state import Entrant, Setup
from combat.policies.manners import MANNERS, best, plain
from palestra.arena.rules.fighters import RULES, LadderFighter
from palestra.arena.rules.ladder import LADDER
from palestra.arena.rules.schools import ARMED, FOOTWORK, KITS, MARTIAL, schooled_skills
from warriors.rules.body import CHARACTERISTICS
from warriors.rules.stunts import STARTING_STUNTS

BOUTS = 500
BOOK = tuple(STARTING_STUNTS.values())
# The medians of the creation dice. Attack is STR + DEX + 5d12, and Defence is DEX + CON + 4d12.
MEDIAN = {
    "str": 11,
    "con": 10,
    "siz": 13,
    "dex": 11,
    "int": 13,
    "per": 10,
    "app": 10,
    "attack": 54,
    "defence": 47,
}
# The mean of the die that a successful roll gains.
GAIN = {"attack": 3.5, "defence": 3.5, "brawl_attack": 4.5, "brawl_parry": 4.5, "martial_arts": 2.5}


def median_warrior(school, wins):
    """With the mean experience of that many bouts, and of the week of training that each gave."""
    now = MEDIAN | (
        schooled_skills(MEDIAN) | {"defence": MEDIAN["defence"] + FOOTWORK} if school == MARTIAL else {}
    )
    trained = ("attack", "defence") if school == ARMED else ("brawl_attack", "brawl_parry")
    for _ in range(wins):
        for skill in (*(GAIN.keys() & now.keys()), min(trained, key=now.get)):
            now[skill] += GAIN[skill] * max(0.05, 1 - now[skill] / 100)
        gained = {key: 1 - now[key] / 20 for key in ("str", "con", "dex")}
        gained |= {"attack": gained["str"] + gained["dex"], "defence": gained["dex"] + gained["con"]}
        if school == MARTIAL:
            gained |= dict.fromkeys((*trained, "grapple"), gained["dex"] + gained["str"] / 2)
        now |= {key: now[key] + gain for key, gain in gained.items()}
    now = {key: round(value) for key, value in now.items()}
    numbers = tuple(now.pop(key) for key in CHARACTERISTICS)
    gear = next(iter(KITS[school].values())).gear
    return LadderFighter("", ("person", 0), "best", numbers, now.pop("attack"), now.pop("defence"), gear, now)


def bouts(warrior, opponents, player, count=BOUTS):
    """The percentage won, in which a draw is no win, and the median rounds."""
    sides = (("ours", warrior), *(("house", one) for one in opponents))
    setup = Setup(
        tuple(Entrant(side, one.sheet, one.gear.style or None) for side, one in sides), RULES, stunts=BOOK
    )
    players, dice = (player, *(MANNERS[one.manner] for one in opponents)), FastDice(random.Random(1).random)
    ends = [play_out(setup, dice, players, rulings=True).state for _ in range(count)]
    return 100 * mean(end.verdict.winner == "ours" for end in ends), median(end.round for end in ends)


def ladder(report):
    well, plainly = [], []
    for rung in LADDER:
        armed, martial = (median_warrior(school, rung.number - 1) for school in (ARMED, MARTIAL))
        won, rounds = bouts(armed, rung.fighters, best)
        well.append(won)
        plainly.append(bouts(armed, rung.fighters, plain, BOUTS // 2)[0])
        unarmed = bouts(martial, rung.fighters, best, BOUTS // 5)[0]
        others = f"plain attacks {plainly[-1]:.0f}, a martial artist {unarmed:.0f}; {rounds:.0f} rounds"
        report.figure(f"% won on rung {rung.number}, choosing well ({others})", won)
    report.figure("Points from 85% on the first rung", abs(well[0] - 85), 4)
    report.figure("Points from 30% on the last rung", abs(well[-1] - 30), 5)
    report.figure("Rungs that are no harder than the one below", sum(b >= a for a, b in pairwise(well)), 0)
    report.figure("Points that plain attacks lose, on average", mean(well) - mean(plainly), 8, at_least=True)
