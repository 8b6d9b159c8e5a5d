"""The engine by itself, on average twins with broadsword, round shield and hard leather."""

import random
import time
from itertools import pairwise

from msgspec.structs import replace

from campaigns.rules.house_rules import HouseRules
from combat.engine import events as ev
from combat.engine import odds, outcomes, policy, prospects
from combat.engine.agenda import Ruling
from combat.engine.decide import perform
from combat.engine.decisions import Answer
from combat.engine.simulation import FastDice, play_out
from combat.engine.state import Entrant, Setup, State
from combat.policies import forecast
from combat.policies.shortlist import attack_in_view, options_in_view, shortlist
from warriors.rules import dice
from warriors.rules.equipment import STARTING_ARMOURS, Loadout, starting_weapons
from warriors.rules.sheet import Sheet
from warriors.rules.skills import SKILLS
from warriors.rules.stunts import STARTING_STUNTS
from warriors.rules.styles import STARTING_STYLES

# The means of the creation dice, rounded.
AVERAGE = {"str": 11, "con": 11, "siz": 13, "dex": 11, "int": 13, "per": 11, "app": 11}
RACK = starting_weapons()
TWIN = Sheet(
    AVERAGE, 54, 48, Loadout(RACK["broadsword"], RACK["round_shield"], STARTING_ARMOURS["hard_leather"])
)
TWINS = Setup((Entrant("red", TWIN), Entrant("blue", TWIN)), HouseRules())
# The kinds that a new campaign applies at once.
AUTOMATIC = ("initiative_tie", "fumble", "minor_advantage", "defence_advantage")


def simulator(report):
    rolls, began = FastDice(random.Random(1).random), time.process_time()
    turns = sum(play_out(TWINS, rolls).turns for _ in range(3000))
    report.figure(
        "Simulated turns a second, on one core", turns / (time.process_time() - began), 8000, at_least=True
    )


def form_odds(report):
    monk = replace(TWIN, skills=dict.fromkeys(SKILLS, 90), styles=(STARTING_STYLES["snake"],), attack=60)
    monks = Setup(
        tuple(Entrant(side, monk, "snake") for side in ("red", "blue")), HouseRules(martial_arts=True)
    )
    book = tuple(STARTING_STUNTS.values())
    twelve = Setup(tuple(Entrant(f"alone-{n}", TWIN) for n in range(12)), HouseRules())
    for name, setup in (
        ("a core turn's form", TWINS),
        ("a martial turn's form", monks),
        ("a core turn's form with the whole book", replace(TWINS, stunts=book)),
        ("a martial turn's form with the whole book", replace(monks, stunts=book)),
        ("a turn's form among twelve, with the whole book", replace(twelve, stunts=book)),
    ):
        state = perform(State(), setup, FastDice(random.random))[0]
        state = perform(state, Answer(state.decision.id, state.decision.default), FastDice(random.random))[0]
        spent = []
        for _ in range(21):
            for module in (odds, outcomes, dice, forecast):
                for function in vars(module).values():
                    getattr(function, "cache_clear", lambda: None)()
            began = time.process_time()
            attack = attack_in_view(state, state.decision.default)
            shortlist(state, attack)
            for option in {*options_in_view(state, attack), *state.decision.options}:
                prospects.of_action(state, state.decision.who, option)
            spent.append(1000 * (time.process_time() - began))
        report.figure(f"ms for the odds of {name}, nothing memoised", sorted(spent)[10], 20)


def waits(report):
    """How often the fight passes to a different person, the referee included, for each attack rolled."""
    for name, asking in (("reflex reactions", False), ("asking", True)):
        rolls, changes, asks, attacks = FastDice(random.Random(1).random), 0, 0, 0
        for _ in range(1000):
            state, people = perform(State(), TWINS, rolls)[0], []
            while asked := state.decision:
                automatic = isinstance(state.work, Ruling) and state.work.kind in AUTOMATIC
                if not automatic and (asking or asked.kind != "reaction"):
                    people.append(asked.who)
                state, events = perform(state, Answer(asked.id, policy.sensible(state)), rolls)
                attacks += sum(isinstance(event, ev.Attacked) for event in events)
            asks += len(people)
            changes += sum(before != after for before, after in pairwise(people))
        report.figure(f"Waits for a different person per attack, with {name}", changes / attacks)
        report.figure("Questions put to a person, per attack", asks / attacks)
