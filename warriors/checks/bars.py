"""Renders a d100 roll as a mark on a bar, coloured by what each face would have given."""

from collections.abc import Iterable
from functools import lru_cache

from django.utils.safestring import SafeString
from django.utils.translation import pgettext

from campaigns.rules.house_rules import SpecialRange
from campaigns.web.html import fill_html, join_html
from warriors.rules.checks import bands


def bar_of(parts: Iterable[tuple[str, int, int]]) -> SafeString:
    """Draw a bar of a d100's faces.

    Each part is a grade, how many faces come before it, and how many it has.
    """
    return join_html('<rect class="is-{}" x="{}" y="3" width="{}" height="8"/>', parts)


@lru_cache(maxsize=1024)
def graded_bar(skill: int, special_range: SpecialRange) -> SafeString:
    return bar_of((grade, first - 1, last - first + 1) for grade, first, last in bands(skill, special_range))


def d100_row(who: str, check: str, bar: SafeString, face: int, grade: str, result: str) -> SafeString:
    return fill_html(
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
