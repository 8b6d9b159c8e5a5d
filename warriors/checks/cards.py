"""The cards under a post, for one viewer: its dice, its check, and what it did to a sheet."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, cast

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.models import ScenePost
from campaigns.rules.house_rules import SpecialRange
from campaigns.scenes.hooks import Card
from campaigns.scenes.selectors.access import SceneSeat
from warriors.checks.bars import d100_row, graded_bar
from warriors.checks.selectors import shown_rolls
from warriors.checks.sums import NUMBER, describe_skill, describe_sum, title_of
from warriors.models import Attempt, Change, SceneRoll, labels
from warriors.rules.checks import Grade, opposed_winner
from warriors.sheets.timeline import narrate

Status = Attempt.Status
DICE_CARD = "warriors/checks/dice.html"


@dataclass(frozen=True)
class ShownAttempt:
    """One warrior's part in a check.

    It has a `bar` and a `sum` once rolled, if the viewer may see the result.
    """

    attempt: Attempt
    skill: str
    may_roll: bool
    bar: SafeString | None = None
    sum: str = ""


def dice_cards(here: SceneSeat, posts: list[ScenePost]) -> list[Card]:
    authors = {post.pk: post.author_id for post in posts}
    rolls = shown_rolls(
        SceneRoll.objects.filter(post__in=authors), authors, here.confidant_id, here.seat.referees
    )
    return [Card(pk, DICE_CARD, shown) for pk, shown in rolls.items()]


def check_cards(here: SceneSeat, posts: list[ScenePost]) -> list[Card]:
    by_post = defaultdict(list)
    for attempt in Attempt.objects.filter(post__in=_narrated(posts)).select_related("warrior"):
        by_post[attempt.post_id].append(_shown_attempt(here, attempt))
    return [
        Card(post.pk, "warriors/checks/check.html", _check(here, post, by_post[post.pk]))
        for post in posts
        if post.pk in by_post
    ]


def effect_cards(_here: SceneSeat, posts: list[ScenePost]) -> list[Card]:
    by_post = defaultdict(list)
    for change in Change.objects.filter(scene_post_id__in=_narrated(posts)).select_related("warrior"):
        by_post[change.scene_post_id or 0].append(narrate(change))
    return [Card(pk, "warriors/checks/effects.html", lines) for pk, lines in by_post.items()]


def _narrated(posts: list[ScenePost]) -> list[int]:
    return [post.pk for post in posts if post.voice == ScenePost.Voice.NARRATOR]


def _check(here: SceneSeat, post: ScenePost, rows: list[ShownAttempt]) -> dict[str, Any]:
    rival = rows[-1] if rows[-1].attempt.opposes else None
    waits = any(row.attempt.status == Status.WAITING for row in rows)
    return {
        "post": post,
        "title": title_of(rows[0].attempt),
        "rows": rows,
        "rolled": [row for row in rows if row.bar],
        "is_opposed": bool(rival),
        "verdicts": [
            _verdict(row.attempt, rival.attempt) for row in rows[:-1] if rival and rival.bar and row.bar
        ],
        "may_settle": waits and here.seat.referees and here.may_post,
    }


def _shown_attempt(here: SceneSeat, attempt: Attempt) -> ShownAttempt:
    skill = describe_skill(attempt)
    if attempt.status != Status.ROLLED or (attempt.secret and not here.seat.referees):
        is_own = here.may_post and bool(attempt.warrior and attempt.warrior.owner_id == here.viewer.pk)
        return ShownAttempt(attempt, skill, is_own and attempt.status == Status.WAITING)
    against = str(attempt.skill) if attempt.trait == NUMBER else f"{skill} =\xa0{attempt.skill}"
    bar = graded_bar(attempt.skill, cast(SpecialRange, attempt.special_range))
    row = d100_row(str(attempt), against, bar, attempt.face, attempt.grade, str(labels.GRADE[attempt.grade]))
    return ShownAttempt(attempt, skill, False, row, describe_sum(attempt))


def _verdict(*sides: Attempt) -> str:
    first, second = ((cast(Grade, one.grade), one.skill) for one in sides)
    if (place := opposed_winner(first, second)) is None:
        return _("Neither %(one)s nor %(other)s wins.") % {"one": sides[0], "other": sides[1]}
    names = {"winner": sides[place], "loser": sides[1 - place]}
    if first[0] == second[0]:
        return _("%(winner)s beats %(loser)s: the same grade, with the higher skill.") % names
    return _("%(winner)s beats %(loser)s.") % names
