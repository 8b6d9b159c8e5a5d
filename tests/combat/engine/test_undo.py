"""Going back to an earlier question."""

import random

import pytest
from msgspec.structs import replace

from combat.engine import events as ev
from combat.engine.decide import Undo, perform
from combat.engine.decisions import Answer, Refusal
from combat.engine.dice import CommittedDice
from combat.engine.evolve import history, replay
from combat.engine.state import State
from tests.combat.engine import random_play
from tests.combat.engine.bouts import BRUNO, CHEST, MISS, Bout, fighter


def test_undoing_a_killing_blow_restores_him_and_asks_again_under_a_new_id():
    bout = Bout(fighter(str=18), fighter(con=4, siz=4))
    before = bout.state
    bout.attack(BRUNO, 50)
    bout.answer("dodge", dice=[MISS, CHEST, 8, 4])
    assert (bout[BRUNO].status, bout[BRUNO].hp) == ("dead", -8)

    bout.do(Undo(before))

    assert (bout[BRUNO].status, bout[BRUNO].hp, bout[BRUNO].wounds) == ("standing", 4, {})
    assert bout.state.verdict is None
    assert bout.state.decision.options == before.decision.options
    with pytest.raises(Refusal, match="stale"):
        bout.do(Answer(before.decision.id, before.decision.default))


def test_a_closed_fight_cannot_be_undone():
    bout = Bout()
    before = bout.state
    bout.answer("yield")
    bout.answer("close")
    with pytest.raises(Refusal, match="over"):
        bout.do(Undo(before))


@pytest.mark.parametrize("seed", range(40))
def test_any_undo_gives_the_state_that_it_had_and_replays_the_same(seed):
    rng, dice = random.Random(seed), CommittedDice(bytes([seed]), ())
    state, log = perform(State(), random_play.setup(rng, martial=seed % 2 == 1), dice)
    pauses = [state]
    for step in range(60):
        earlier = rng.choice(pauses[:-1] or pauses)
        undoing = earlier.seq < state.seq and (state.verdict or step % 7 == 6)
        if state.verdict and not undoing:
            break
        state, events = perform(state, Undo(earlier) if undoing else random_play.command(rng, state), dice)
        log += [ev.decode(ev.encode(event)) for event in events]
        pauses.append(state)
        if undoing:
            assert state.decision.id == len(log)
            known = len(earlier.fighters)
            assert {one.status for one in state.fighters[known:]} <= {"absent"}
            setup = replace(state.setup, entrants=state.setup.entrants[:known])
            as_then = replace(state, setup=setup, fighters=state.fighters[:known])
            assert replace(as_then, seq=earlier.seq, decision=earlier.decision) == earlier
    assert any(isinstance(event, ev.Undone) for event in log)
    assert replay(log) == state
    states = history(log)
    assert all(states[pause.seq] == pause for pause in pauses)
