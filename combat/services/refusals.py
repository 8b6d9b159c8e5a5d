"""Translated messages for the reasons why an action in a fight is refused."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy

from combat.engine.state import State

REFUSALS = {
    "stale": gettext_lazy("That has been answered already, and the fight has moved on. No die was rolled."),
    "illegal": gettext_lazy("That is not one of the choices open now. No die was rolled."),
    "bad_effect": gettext_lazy("One of the effects is incomplete or out of range."),
    "bad_proposal": gettext_lazy("A complex action must build on something that the warrior can do now."),
    "bad_approval": gettext_lazy("Those terms are incomplete or out of range."),
    "contradictory": gettext_lazy("An action that deals no blow cannot add damage, ignore armour or aim."),
    "over": gettext_lazy("This fight is not under way."),
    "held": gettext_lazy("The fight is paused, so nobody can play for now. No die was rolled."),
    "not_standing": gettext_lazy("Only a warrior who is still in the fight can do that."),
    "unknown_style": gettext_lazy("This warrior does not know that style."),
    "unknown_stunt": gettext_lazy("That stunt is not in this fight's book. No die was rolled."),
    "full": gettext_lazy("A fight can have twelve fighters at most."),
    "out_of_turn": gettext_lazy("It is not your turn. No die was rolled."),
    "full_hands": gettext_lazy("A grapple needs an empty hand. No die was rolled."),
    "no_hold": gettext_lazy("That needs a hold, and this warrior has none. No die was rolled."),
    "no_technique": gettext_lazy("This warrior's style offers no such technique now. No die was rolled."),
}
_NEED_A_HOLD = ("hurt", "immobilise", "throw", "choke")


def refusal(code: str) -> ValidationError:
    return ValidationError(REFUSALS[code], code=code)


def not_offered(state: State, action: str) -> ValidationError:
    """The refusal of an action that the open decision does not offer."""
    decision = state.decision
    if decision and decision.who is not None and state.rules.martial_arts:
        fighter = state.fighters[decision.who]
        if decision.kind == "technique":
            return refusal("no_technique")
        if action == "grapple" and not fighter.empty_hands():
            return refusal("full_hands")
        if action in _NEED_A_HOLD and not fighter.hold:
            return refusal("no_hold")
    return refusal("illegal")
