"""The option that a person is offered first."""

from combat.engine import policy
from combat.engine.decisions import Option
from combat.policies import preferences
from combat.selectors.fights import Part


def default_option(part: Part) -> Option:
    """The option to preselect. A player's follows his preferences, so show it only to whoever answers."""
    if fighter := part.awaited:
        return preferences.preferred(part.state, fighter.preferences)
    return policy.sensible(part.state)
