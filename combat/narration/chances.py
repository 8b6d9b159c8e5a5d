"""The odds beside an option, in a line."""

from fractions import Fraction

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from combat.engine import prospects
from combat.engine.agenda import ComplexAction, Exchange
from combat.engine.decisions import Approval, Option
from combat.engine.state import State


def percent(chance: Fraction) -> str:
    """Only what is impossible reads 0%, and only what is certain 100%."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    return ">99%" if Fraction(99, 100) < chance < 1 else f"{round(100 * chance)}%"


def odds_of(state: State, option: Option, approval: Approval | None = None) -> list[tuple[str, str]]:
    """Each figure with its label, or nothing for an option that is no attack or reaction.

    For a complex action, `approval` has terms to try in place of those that stand.
    """
    decision, work = state.decision, state.work
    assert decision
    if isinstance(work, Exchange) and decision.kind == "reaction":
        found, grabs = prospects.of_reaction(state, work, option.do), work.kind == "grapple"
        return _figures(
            found,
            grabs,
            (
                pgettext("odds", "held") if grabs else pgettext("odds", "hit"),
                pgettext("odds", "wounded"),
                pgettext("odds", "felled"),
            ),
        )
    if isinstance(work, ComplexAction) and option.do in ("accept", "go_ahead"):
        who, option, approval = work.who, work.proposal.action, approval or work.approval
    elif decision.kind == "turn" and decision.who is not None:
        who = decision.who
    else:
        return []
    if not (chances := prospects.of_action(state, who, option, approval)):
        return []
    grabs = option.do == "grapple"
    return _figures(
        chances,
        grabs,
        (
            pgettext("odds", "holds") if grabs else pgettext("odds", "hits"),
            pgettext("odds", "wounds"),
            pgettext("odds", "fells"),
        ),
    )


def _figures(odds: prospects.Prospects, grabs: bool, labels: tuple[str, str, str]) -> list[tuple[str, str]]:
    hits, wounds, fells = labels
    if grabs:
        return [(percent(odds.hits), hits)]
    # In a melee a fall need not end the fight, and then the fall is the figure that matters.
    last = (
        (percent(odds.fells), fells)
        if odds.fells and not odds.ends
        else (percent(odds.ends), pgettext("odds", "ends it"))
    )
    mean = number_format(round(float(odds.expected_damage), 1), 1)
    return [(percent(odds.hits), hits), (percent(odds.wounds), wounds), last, (mean, _("mean damage"))]
