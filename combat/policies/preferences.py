"""What a fighter answers when his player is not asked. Pure: it reads a state and his preferences."""

from collections.abc import Mapping

from combat.engine import policy
from combat.engine.decisions import Option
from combat.engine.state import State

ASK = "ask"
# The reflex for a reaction, and the first that fits for a technique.
BEST = "best"

DEFAULTS = {
    "reaction": BEST,
    "technique": BEST,
    "follow_up": "hurt",
    "keep_hold": "let_go",
    "grab": "head",
    "excess": "rolled",
}
# Whoever has just posted is still there, so he answers these himself, in the same post.
ASKED_AT_ONCE = ("technique", "follow_up", "keep_hold", "grab", "excess")


def wanted(state: State, preferences: Mapping[str, str]) -> str:
    assert state.decision
    return preferences.get(state.decision.kind) or DEFAULTS.get(state.decision.kind, ASK)


def preferred(state: State, preferences: Mapping[str, str]) -> Option:
    """His preference if it is open to him, and otherwise the sensible answer."""
    assert state.decision
    option = Option(wanted(state, preferences))
    return option if option in state.decision.options else policy.sensible(state)
