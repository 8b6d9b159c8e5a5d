"""Renders a d100 roll as a mark on a bar, coloured by what each face would have given."""

from functools import lru_cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns.rules.house_rules import SpecialRange
from combat.engine import events as ev
from combat.narration.cast import Participants
from combat.narration.sums import check_name
from warriors.models.labels import GRADE, TRAIT
from warriors.rules.checks import bands
from warriors.rules.experience import ALWAYS_GAINS, Trial

FACES = 100
_BAND = '<rect class="is-{}" x="{}" y="3" width="{}" height="8"/>'


@lru_cache(maxsize=1024)
def _graded(skill: int, special_range: SpecialRange) -> SafeString:
    found = bands(skill, special_range)
    return format_html_join("", _BAND, ((grade, first - 1, last - first + 1) for grade, first, last in found))


def _split(edge: int, below: str, above: str) -> SafeString:
    edge = min(edge, FACES)
    return format_html_join("", _BAND, ((below, 0, edge), (above, edge, FACES - edge)))


def to_beat(trial: Trial) -> int:
    """The highest face that gains nothing."""
    return min(trial.against, ALWAYS_GAINS - 1) if trial.gains(ALWAYS_GAINS) else trial.against


def roll_html(cast: Participants, it: ev.Event) -> SafeString | None:
    """The bar for an event's d100, or None if it rolled none against a target."""
    match it:
        case ev.Checked():
            check = f"{check_name(cast, it.who, it.action)} {it.skill}"
            said = _("%(grade)s, martial") % {"grade": GRADE[it.grade]} if it.martial else GRADE[it.grade]
            bar = _graded(it.skill, cast.setup.rules.special_range)
            return _row(cast.names[it.who], check, bar, it.die.face, it.grade, str(said))
        case ev.Tested():
            check = f"{check_name(cast, it.who, it.purpose)} {it.chance}"
            bar, face, passed = _split(it.chance, "good", "failure"), it.die.face, it.passed
        case ev.ExperienceRolled() if it.trial.sides == FACES:
            check = f"{TRAIT[it.trial.trait]} {it.trial.against}"
            bar, face, passed = _split(to_beat(it.trial), "failure", "good"), it.dice[0].face, it.gain > 0
        case _:
            return None
    said = pgettext("roll", "success") if passed else GRADE["failure"]
    return _row(cast.names[it.who], check, bar, face, "good" if passed else "failure", str(said))


def _row(who: str, check: str, bar: SafeString, face: int, grade: str, result: str) -> SafeString:
    return format_html(
        '<li class="d100"><span class="d100-check"><b>{who}</b> {check}</span> '
        '<svg viewBox="0 0 100 14" preserveAspectRatio="none" aria-hidden="true">{bar}'
        '<path class="d100-halo" d="M{x}.5 0v14"/><path class="d100-mark" d="M{x}.5 0v14"/></svg>'
        '<span class="d100-result is-{grade}"><span class="visually-hidden">{rolled} </span>'
        "<b>{face}</b> {result}</span></li>",
        who=who,
        check=check,
        bar=bar,
        x=face - 1,
        grade=grade,
        rolled=pgettext("before a die's face", "rolls"),
        face=face,
        result=result,
    )
