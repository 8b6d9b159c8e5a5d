"""What must hold at every pause of any legal fight."""

from functools import reduce
from random import Random

import msgspec
import pytest

from combat.engine import events as ev
from combat.engine.decide import perform
from combat.engine.decisions import Answer, Impose, Option, Refusal
from combat.engine.dice import CommittedDice, Die
from combat.engine.effects import Effect
from combat.engine.evolve import evolve
from combat.engine.policy import sensible
from combat.engine.state import State
from tests.combat.engine import random_play

SEEDS = range(150)


def dice_from(seed, n):
    return CommittedDice(str(seed).encode(), (), n)


def dice_in(value):
    if isinstance(value, Die):
        yield value
    elif isinstance(value, msgspec.Struct):
        yield from dice_in(msgspec.structs.astuple(value))
    elif isinstance(value, tuple | list):
        for item in value:
            yield from dice_in(item)


def moves(seed):
    """Each command of a fight, with the state and die number before it, and the state and events after."""
    rng, state, dice = Random(seed), State(), dice_from(seed, 0)
    command = random_play.setup(rng, martial=seed % 3 > 0)
    for _ in range(2000):
        n = dice.n
        after, events = perform(state, command, dice)
        assert [die.n for die in dice_in(events)] == list(range(n, dice.n)), "every die once, in order"
        yield state, n, command, after, events
        if after.closed:
            return
        state, command = after, random_play.command(rng, after)
    pytest.fail("The fight never closed.")


def check_pause(state):
    decision = state.decision
    assert (decision is None) == state.closed
    if decision:
        assert decision.default in decision.options
        assert len(set(decision.options)) == len(decision.options)
        assert len(decision.options) > 1 or decision.kind == "close"
        assert (decision.who is None) == (decision.kind in ("ruling", "close"))
        assert decision.who is None or state.fighters[decision.who].standing
    for fighter in state.fighters:
        assert fighter.hp <= fighter.full_hp
        assert state.rules.lethal or fighter.hp >= 0
        if hold := fighter.hold:
            held = state.fighters[hold.on]
            assert (fighter.status, held.status) == ("standing", "standing")
            assert hold.part not in ("main", "off") or held.ready(hold.part)
            assert not state.pinned(fighter.id, "immobilised")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_fight_always_waits_for_someone_and_survives_being_stored(seed):
    reloaded = State()
    for _, n, command, after, events in moves(seed):
        check_pause(after)
        assert perform(reloaded, command, dice_from(seed, n)) == (after, events)
        reloaded = reduce(evolve, (ev.decode(ev.encode(event)) for event in events), reloaded)
        assert reloaded == after
    assert msgspec.json.decode(msgspec.json.encode(reloaded), type=State) == reloaded


@pytest.mark.parametrize("seed", SEEDS[:45])
def test_every_option_is_accepted_and_a_refusal_rolls_nothing(seed):
    rng = Random(seed)
    for state, n, *_ in moves(seed):
        if not (decision := state.decision):
            continue
        assert sensible(state) in decision.options
        for option in decision.options:
            check_pause(perform(state, random_play.answer(rng, state, option), dice_from(seed, n))[0])
        dice = dice_from(seed, n)
        for wrong in (
            Answer(decision.id - 1, decision.default),
            Answer(decision.id, Option("fly")),
            Answer(decision.id, Option("propose")),
            Impose((Effect("knock_down", 0), Effect("damage", 99, 1))),
            state.setup,
        ):
            with pytest.raises(Refusal):
                perform(state, wrong, dice)
        assert dice.n == n
