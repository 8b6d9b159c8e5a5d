"""Fights to narrate: scripted ones, and ones played at random."""

import random
from pathlib import Path

from msgspec.structs import replace

from campaigns.rules.house_rules import HouseRules
from combat.engine import options
from combat.engine.decide import perform
from combat.engine.decisions import Answer, DeclareStyle, Impose, OfferDraw, Proposal
from combat.engine.dice import CommittedDice
from combat.engine.effects import FIELDS, Effect
from combat.engine.state import Entrant, Setup, State, Terms
from combat.narration import Participants
from combat.scenario.command import read
from combat.scenario.playing import ScenarioRun
from warriors.rules.body import CHARACTERISTICS, LOCATIONS, Injury
from warriors.rules.equipment import STARTING_ARMOURS, Loadout, starting_weapons
from warriors.rules.sheet import Sheet
from warriors.rules.skills import SKILLS
from warriors.rules.styles import STARTING_STYLES

SCENARIOS = Path(__file__).parents[2] / "scenarios"
NAMES = ("Ana", "Bruno", "Casia de Tarso")


def scripted(name):
    """The cast, the last state, and every event from the first turn on."""
    player = ScenarioRun(read(SCENARIOS / f"{name}.json"))
    first = next(place for place, event in enumerate(player.events) if type(event).__name__ == "RoundBegan")
    return (
        Participants(player.state.setup, tuple(player.names), "/rules/"),
        player.state,
        player.events[first + 1 :],
    )


def _entrant(chance, side, martial):
    weapons = starting_weapons().values()
    main = chance.choice([None, *(weapon for weapon in weapons if weapon.kind != "shield")])
    shields = [weapon for weapon in weapons if weapon.kind == "shield"]
    off = None if martial or (main and main.hands == 2) else chance.choice(shields)
    sheet = Sheet(
        {key: chance.randint(9, 17) for key in CHARACTERISTICS},
        chance.randint(45, 80),
        chance.randint(35, 60),
        Loadout(main, off, chance.choice([None, *STARTING_ARMOURS.values()])),
    )
    if not martial:
        return Entrant(side, sheet)
    skills = {key: chance.randint(60, 150) for key in SKILLS}
    sheet = replace(sheet, skills=skills, styles=tuple(STARTING_STYLES.values()))
    return Entrant(side, sheet, chance.choice(list(STARTING_STYLES)))


def _command(chance, state):
    decision = state.decision
    who, place = decision.who, chance.choice(LOCATIONS)
    if decision.kind == "turn" and chance.random() < 0.1:
        kind = chance.choice(list(FIELDS))
        effect = Effect(kind, who, 2, location=place, lasts="rounds", injury=Injury(place), order=(1, 0))
        aside = [Impose((effect,)), *([] if who in state.draw_offers else [OfferDraw(who)])]
        return chance.choice([*aside, DeclareStyle(who, None)])
    option = chance.choice([one for one in decision.options if one.do not in ("yield", "change")])
    option = decision.default if chance.random() < 0.4 else option
    if option != options.PROPOSE:
        return Answer(decision.id, option)
    action = chance.choice(options.proposable(state, who))
    return Answer(decision.id, option, proposal=Proposal(action, place, trip=chance.random() < 0.3))


def played(seed, martial=False, names=NAMES):
    """After each command of a whole fight: the cast, the state and the post's events."""
    chance, dice = random.Random(seed), CommittedDice(str(seed).encode(), ())
    names = names[: 3 if seed % 4 == 3 else 2]
    entrants = tuple(_entrant(chance, str(side), martial) for side in range(len(names)))
    setup = Setup(entrants, HouseRules(martial_arts=martial), Terms(round_limit=12))
    cast, state, command = Participants(setup, names, "/rules/"), State(), setup
    while True:
        state, events = perform(state, command, dice)
        yield cast, state, events
        if state.closed:
            return
        command = _command(chance, state)
