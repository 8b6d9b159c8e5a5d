"""Renders the d100 of each event that rolls one."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from combat.engine import events as ev
from combat.narration.cast import Participants
from combat.narration.sums import check_name
from warriors.checks.bars import bar_of, d100_row, graded_bar
from warriors.models.labels import GRADE, TRAIT
from warriors.rules.experience import ALWAYS_GAINS, Trial

FACES = 100


def _split(edge: int, below: str, above: str) -> SafeString:
    edge = min(edge, FACES)
    return bar_of(((below, 0, edge), (above, edge, FACES - edge)))


def to_beat(trial: Trial) -> int:
    """The highest face that gains nothing."""
    return min(trial.against, ALWAYS_GAINS - 1) if trial.gains(ALWAYS_GAINS) else trial.against


def roll_html(cast: Participants, it: ev.Event) -> SafeString | None:
    """The bar for an event's d100, or None if it rolled none against a target."""
    match it:
        case ev.Checked():
            check = f"{check_name(cast, it.who, it.action)} {it.skill}"
            said = _("%(grade)s, martial") % {"grade": GRADE[it.grade]} if it.martial else GRADE[it.grade]
            bar = graded_bar(it.skill, cast.setup.rules.special_range)
            return d100_row(cast.names[it.who], check, bar, it.die.face, it.grade, str(said))
        case ev.Tested():
            check = f"{check_name(cast, it.who, it.purpose)} {it.chance}"
            bar, face, passed = _split(it.chance, "good", "failure"), it.die.face, it.passed
        case ev.ExperienceRolled() if it.trial.sides == FACES:
            check = _("to improve %(trait)s") % {"trait": f"{TRAIT[it.trial.trait]} {it.trial.against}"}
            bar, face, passed = _split(to_beat(it.trial), "failure", "good"), it.dice[0].face, it.gain > 0
        case _:
            return None
    said = pgettext("roll", "success") if passed else GRADE["failure"]
    return d100_row(cast.names[it.who], check, bar, face, "good" if passed else "failure", str(said))
