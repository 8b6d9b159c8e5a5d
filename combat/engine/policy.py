"""Answers for someone who is not asked. These are not rules: `decide` takes any legal answer."""

from combat.engine import odds
from combat.engine.agenda import Exchange
from combat.engine.decisions import Option
from combat.engine.state import State


def sensible(state: State) -> Option:
    """The open decision's default; for a reaction, the reflex."""
    assert state.decision
    if state.decision.kind != "reaction" or not isinstance(it := state.work, Exchange):
        return state.decision.default
    guards = tuple([odds.guard_of(state, it, option.do) for option in state.decision.options])
    best = odds.reflex(odds.threat_of(state, it), guards)
    return state.decision.options[guards.index(best)]
