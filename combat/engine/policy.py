"""Answers for someone who is not asked. These are not rules: `decide` takes any legal answer."""

from combat.engine import odds
from combat.engine.agenda import Exchange
from combat.engine.decisions import Option
from combat.engine.state import State


def sensible(state: State) -> Option:
    """The open decision's default; for a reaction, the reflex."""
    assert state.decision
    if state.decision.kind == "reaction" and isinstance(state.work, Exchange):
        return _reflex(state, state.work, state.decision.options)
    return state.decision.default


def _reflex(state: State, exchange: Exchange, legal: tuple[Option, ...]) -> Option:
    """The fewest expected hit points lost; among equals the likeliest to stop it, then the first."""

    def cost(option: Option) -> tuple[object, ...]:
        chances = odds.of_reaction(state, exchange, option.do)
        return chances.expected_damage, -chances.stops

    return min(legal, key=cost)
