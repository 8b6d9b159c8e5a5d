"""Chooses a fighter's answer from his preferences when the player is not asked. It uses no database."""

from collections.abc import Mapping

from combat.engine import policy
from combat.engine.checking import NATURAL_PARRIES, PARRY_HAND
from combat.engine.decisions import Option
from combat.engine.state import State
from warriors.rules.body import LOCATIONS
from warriors.rules.techniques import TECHNIQUES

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
# What each preference may be, besides `ASK`. A fighter is offered those that his sheet allows.
CHOICES: dict[str, tuple[str, ...]] = {
    "reaction": (BEST, "dodge", *PARRY_HAND, *NATURAL_PARRIES),
    "technique": (BEST, *TECHNIQUES, "none"),
    "follow_up": ("hurt", "immobilise", "throw", "none"),
    "keep_hold": ("let_go", "keep"),
    "grab": LOCATIONS,
    "excess": ("rolled", "arm"),
}
# A player who has just posted is still present, and so is asked these, in the same post.
ASKED_AT_ONCE = ("technique", "follow_up", "keep_hold", "grab", "excess")


def wanted(state: State, preferences: Mapping[str, str]) -> str:
    """The preference for the open decision's kind, or else its default."""
    assert state.decision
    return preferences.get(state.decision.kind) or DEFAULTS.get(state.decision.kind, ASK)


def preferred(state: State, preferences: Mapping[str, str]) -> Option:
    """The preferred option if it is available, and otherwise the sensible one."""
    assert state.decision
    option = Option(wanted(state, preferences))
    return option if option in state.decision.options else policy.sensible(state)
