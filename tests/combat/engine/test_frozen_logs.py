"""Fights stored by an earlier engine must open as they stood, and play on.

Never rewrite a file in tests/frozen/. If one fails, the change would break fights that people have stored.
For a new kind of pause or event, add a log: one encoded event a line, and its entry in expected.json.
"""

import json
from pathlib import Path
from typing import get_args

import pytest

from combat.engine import events as ev
from combat.engine.agenda import ComplexAction, Ruling
from combat.engine.decide import perform
from combat.engine.decisions import Answer, DecisionKind, RulingKind
from combat.engine.dice import CommittedDice
from combat.engine.evolve import replay
from combat.engine.policy import sensible

FROZEN = Path(__file__).parents[2] / "frozen"
EXPECTED = json.loads((FROZEN / "expected.json").read_bytes())
NAMES = sorted({*EXPECTED, *(path.stem for path in FROZEN.glob("*.jsonl"))})


def events_of(name):
    return [ev.decode(line) for line in (FROZEN / f"{name}.jsonl").read_bytes().splitlines()]


def summary(state):
    decision = state.decision
    return {
        "events": state.seq,
        "round": state.round,
        "waiting": decision and [decision.id, decision.kind, decision.who],
        "verdict": state.verdict and [state.verdict.winner, state.verdict.ending],
        "fighters": [
            [
                one.status,
                one.hp,
                one.fatigue,
                one.prone,
                one.main and one.main.state,
                one.hold and one.hold.state,
            ]
            for one in state.fighters
        ],
    }


@pytest.mark.parametrize("name", NAMES)
def test_a_log_opens_as_it_stood(name):
    assert summary(replay(events_of(name))) == EXPECTED[name]


@pytest.mark.parametrize("name", NAMES)
def test_a_log_plays_on_to_its_close(name):
    state, dice = replay(events_of(name)), CommittedDice(name.encode(), ())
    for _ in range(2000):
        if not state.decision:
            break
        state, _ = perform(state, Answer(state.decision.id, sensible(state)), dice)
    assert state.closed


def test_there_is_a_log_for_every_kind_of_pause_and_event():
    logs = [events_of(name) for name in NAMES]
    states = [replay(log) for log in logs]
    assert {state.decision.kind for state in states if state.decision} == set(get_args(DecisionKind))
    ruled = [state.work for state in states if state.decision and state.decision.kind == "ruling"]
    kinds = {work.kind for work in ruled if isinstance(work, Ruling)}
    kinds |= {"complex_action" for work in ruled if isinstance(work, ComplexAction)}
    assert kinds == set(get_args(RulingKind))
    assert {type(event) for log in logs for event in log} == set(ev.Event.__subclasses__())
    assert any(state.closed for state in states)
