"""A d100 drawn as a mark on a bar, coloured by what each face would have given."""

from functools import lru_cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns.house_rules import SpecialRange
from combat.engine import events as ev
from combat.narration.cast import Cast
from combat.narration.sums import check_name
from warriors.labels import GRADE
from warriors.rules.checks import bands

FACES = 100
_BAND = '<rect class="is-{}" x="{}" y="3" width="{}" height="8"/>'


@lru_cache(maxsize=1024)
def _graded(skill: int, special_range: SpecialRange) -> SafeString:
    found = bands(skill, special_range)
    return format_html_join("", _BAND, ((grade, first - 1, last - first + 1) for grade, first, last in found))


def roll_html(cast: Cast, it: ev.Checked | ev.Tested) -> SafeString:
    if isinstance(it, ev.Checked):
        name, skill, grade = check_name(cast, it.who, it.action), it.skill, it.grade
        result = _("%(grade)s, martial") % {"grade": GRADE[grade]} if it.martial else str(GRADE[grade])
        bar = _graded(skill, cast.setup.rules.special_range)
    else:
        name, skill, grade = (
            check_name(cast, it.who, it.purpose),
            it.chance,
            "good" if it.passed else "failure",
        )
        result = pgettext("roll", "success") if it.passed else str(GRADE["failure"])
        edge = min(skill, FACES)
        bar = format_html_join("", _BAND, (("good", 0, edge), ("failure", edge, FACES - edge)))
    return format_html(
        '<li class="d100"><span class="d100-check"><b>{who}</b> {name} {skill}</span> '
        '<svg viewBox="0 0 100 14" preserveAspectRatio="none" aria-hidden="true">{bar}'
        '<path class="d100-halo" d="M{x}.5 0v14"/><path class="d100-mark" d="M{x}.5 0v14"/></svg>'
        '<span class="d100-result is-{grade}"><span class="visually-hidden">{rolled} </span>'
        "<b>{face}</b> {result}</span></li>",
        who=cast.names[it.who],
        name=name,
        skill=skill,
        bar=bar,
        x=it.die.face - 1,
        grade=grade,
        rolled=pgettext("before a die's face", "rolls"),
        face=it.die.face,
        result=result,
    )
