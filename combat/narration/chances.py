"""Formats the odds that are shown beside an option."""

from fractions import Fraction
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from combat.engine import prospects
from combat.engine.agenda import ComplexAction, Exchange
from combat.engine.decisions import Approval, Option, Proposal
from combat.engine.state import State
from combat.engine.suggestions import terms_for
from combat.narration.cast import Participants
from combat.narration.rulings import describe_approval

# These deal no damage, so they have one figure.
_HARMLESS = {
    "grapple": pgettext_lazy("odds", "holds"),
    "immobilise": pgettext_lazy("odds", "pins"),
    "break_free": pgettext_lazy("odds", "escapes"),
}


class Outlook(NamedTuple):
    """The odds of a complex action, with the `terms` that they assume if the reader has not set them."""

    terms: str
    figures: list[tuple[str, str]]


def outlook_of(cast: Participants, state: State, proposal: Proposal) -> Outlook:
    """What a proposal may expect, if the referee accepts the terms that will be suggested to him."""
    terms = terms_for(state, proposal)
    return Outlook(describe_approval(cast, terms), odds_of(state, proposal.action, terms))


def percent(chance: Fraction) -> str:
    """Format a chance. Only what is impossible reads 0%, and only what is certain 100%."""
    hundredths, whole = 100 * chance.numerator, chance.denominator
    if 0 < hundredths < whole:
        return "<1%"
    return ">99%" if 99 * whole < hundredths < 100 * whole else f"{round(hundredths / whole)}%"


def prospects_of(
    state: State, option: Option, approval: Approval | None = None
) -> prospects.Prospects | None:
    """The exact odds of an option of the open decision, or None if it is no attack or reaction.

    For a complex action, `approval` has terms to try in place of those that stand.
    """
    decision, work = state.decision, state.work
    assert decision
    if isinstance(work, Exchange) and decision.kind == "reaction":
        return prospects.of_reaction(state, work, option.do)
    if isinstance(work, ComplexAction) and option.do in ("accept", "go_ahead"):
        return prospects.of_action(state, work.who, work.proposal.action, approval or work.approval)
    if decision.kind in ("turn", "follow_up") and decision.who is not None:
        return prospects.of_action(state, decision.who, option, approval)
    return None


def odds_of(state: State, option: Option, approval: Approval | None = None) -> list[tuple[str, str]]:
    """Each figure of `prospects_of` with its label."""
    decision, work = state.decision, state.work
    assert decision
    if not (chances := prospects_of(state, option, approval)):
        return []
    if isinstance(work, Exchange) and decision.kind == "reaction":
        if work.kind == "grapple":
            return [(percent(chances.hits), pgettext("odds", "held"))]
        return _figures(
            chances, pgettext("odds", "hit"), pgettext("odds", "wounded"), pgettext("odds", "felled")
        )
    if isinstance(work, ComplexAction) and option.do in ("accept", "go_ahead"):
        option = work.proposal.action
    if option.do in _HARMLESS:
        return [(percent(chances.hits), str(_HARMLESS[option.do]))]
    hits = pgettext("odds", "throws") if option.do == "throw" else pgettext("odds", "hits")
    return _figures(chances, hits, pgettext("odds", "wounds"), pgettext("odds", "fells"))


def _figures(odds: prospects.Prospects, hits: str, wounds: str, fells: str) -> list[tuple[str, str]]:
    # In a melee a fall need not end the fight, and then the fall is the figure that matters.
    last = (
        (percent(odds.fells), fells)
        if odds.fells and not odds.ends
        else (percent(odds.ends), pgettext("odds", "ends it"))
    )
    mean = number_format(round(float(odds.expected_damage), 1), 1)
    return [(percent(odds.hits), hits), (percent(odds.wounds), wounds), last, (mean, _("mean damage"))]
