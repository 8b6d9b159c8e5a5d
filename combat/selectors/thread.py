"""A fight's posts, as one viewer may see them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Q, QuerySet, prefetch_related_objects

from campaigns.accounts.models import User
from campaigns.sql.rows import rows_from, values_where
from campaigns.threads.selectors import open_to
from combat.engine import events as ev
from combat.engine.agenda import ComplexAction
from combat.models import Event, Post
from combat.models.rolls import FightRoll
from combat.selectors.fights import Part
from warriors.checks.selectors import ShownRoll, shown_rolls

PAGE = 15
# How far an open page lets its thread grow before it offers the later posts as a link.
LONGEST_PAGE = 60
SIDE_POSTS = 20
# An offer of a draw or a change of style may come between a question and its answer.
MOST_POSTS_TO_AN_ANSWER = 5
# No numbered post is private, so whoever may see the fight may see these.
_NUMBERED_POSTS = """
    SELECT post.*, author.username AS author_name
    FROM combat_post post LEFT JOIN accounts_user author ON author.id = post.author_id
    WHERE post.fight_id = %s AND post.number BETWEEN %s AND %s AND NOT post.private
    ORDER BY post.number
"""


@dataclass(frozen=True)
class ThreadWindow:
    """The posts from `first` to `last`, of `total`. The page opens at `focus`."""

    first: int
    last: int
    total: int
    focus: int | None = None

    @property
    def earlier(self) -> int:
        return max(1, self.first - PAGE)


def window(part: Part, post: int | None, read: int | None) -> ThreadWindow:
    """The posts to show: around the one asked for, or else the first unread one, or else the last."""
    total = part.fight.thread_length
    focus = min(post, total) if post else read + 1 if read is not None and read < total else None
    first = max(1, min(focus or total, total - PAGE + 1))
    return ThreadWindow(first, min(total, first + PAGE - 1), total, focus)


def grown_window(part: Part, first: int, last: int) -> ThreadWindow:
    """What a page that shows `first` to `last` shows once there is news. A `last` of 0 follows the end."""
    total = part.fight.thread_length
    return ThreadWindow(max(1, first), min(last or total, first + LONGEST_PAGE - 1, total), total)


def _visible(part: Part) -> QuerySet[Post]:
    posts = Post.objects.filter(fight=part.fight).select_related("author")
    if part.reads_all_secrets:
        return posts
    questions = Q(private_to__isnull=False) if part.referees else Q(private_to=part.viewer.pk or 0)
    return posts.filter(open_to(Post, part.confidant_id if part.fight.has_whispers else None) | questions)


def visible_posts(part: Part) -> QuerySet[Post]:
    return _visible(part).select_related("private_to", "voided_by__author")


def _with_rare_relations(posts: list[Post]) -> list[Post]:
    """Few posts are voided or private, so those relations are fetched when needed and not joined."""
    prefetch_related_objects([post for post in posts if post.voided_by_id], "voided_by__author")
    prefetch_related_objects([post for post in posts if post.private_to_id], "private_to")
    return posts


def posts_in(part: Part, shown: ThreadWindow) -> list[Post]:
    """The window's posts, oldest first. Of each author, only the name is loaded."""
    posts: list[Any] = rows_from(Post, _NUMBERED_POSTS, [part.fight.pk, shown.first, shown.last])
    names = {post.author_id: post.author_name for post in posts if post.author_id}
    authors = {
        pk: User.from_db(DEFAULT_DB_ALIAS, ["id", "username"], [pk, name]) for pk, name in names.items()
    }
    for post in posts:
        post.author = authors.get(post.author_id)
    return with_whispers(part, _with_rare_relations(posts))


def with_whispers(part: Part, posts: list[Post]) -> list[Post]:
    """These posts of the main thread, in order, with the viewer's whispers before, among and after them."""
    if not (part.fight.has_whispers and part.confidant_id):
        return posts
    numbers = [post.number or 0 for post in posts] or [0]
    whispers = _visible(part).filter(
        kind=Post.Kind.STORY, number=None, about__range=(numbers[0] - 1, numbers[-1])
    )
    return sorted([*posts, *whispers], key=lambda post: (post.number or post.about, post.pk))


def page_posts(part: Part, shown: ThreadWindow, whole_side: bool = False) -> tuple[list[Post], list[Post]]:
    """The window's posts and the latest of the side thread, each oldest first."""
    if not part.has_side_posts:
        return posts_in(part, shown), []
    side = _visible(part).filter(kind=Post.Kind.SIDE).order_by("-pk")
    return posts_in(part, shown), _with_rare_relations(list(side if whole_side else side[:SIDE_POSTS])[::-1])


def story_posts(part: Part) -> QuerySet[Post]:
    """The main thread, less what was undone."""
    standing = Q(voided_by=None) | Q(stands_to__gt=0)
    return _visible(part).filter(standing, number__isnull=False).order_by("number")


def private_asker(side: Sequence[Post]) -> int:
    """The id of the player whom a referee's next side post is likely for, or 0 for everyone.

    That is the latest with a private question unanswered, or else the one with whom the side thread ends.
    """
    last_words = {post.private_to_id: post for post in side if post.private_to_id}
    waiting = [post for post in last_words.values() if post.author_id == post.private_to_id]
    latest = max(waiting or side, key=lambda post: post.pk, default=None)
    return (latest and latest.private_to_id) or 0


def last_play(part: Part) -> list[Post]:
    return list(visible_posts(part).filter(kind=Post.Kind.PLAY).order_by("-number")[:1])


def lead_up(part: Part) -> list[Post]:
    """What a referee must read to answer the open decision.

    That is the last play that stands, the proposal if he is asked about one, and any undo since.
    """
    standing = Q(voided_by=None) | Q(stands_to__gt=0)
    plays = visible_posts(part).filter(standing, kind=Post.Kind.PLAY).order_by("-number")
    posts = list(plays[:1])
    if posts and posts[0].act == Post.Act.UNDO:
        posts += plays.exclude(act=Post.Act.UNDO)[:1]
    if isinstance(part.state.work, ComplexAction):
        own = list(plays.filter(combatant=part.combatants[part.state.work.who])[:MOST_POSTS_TO_AN_ANSWER])
        events = events_by_post(own)
        posts += [post for post in own if any(isinstance(one, ev.Proposed) for one in events[post.pk])][:1]
    return sorted(set(posts), key=lambda post: post.number or 0)


def own_answer(part: Part, decision: int) -> Post | None:
    """The post in which the viewer answered that decision, unless it has been undone."""
    posts = Post.objects.filter(fight=part.fight, author=part.viewer.pk or 0, last_event__gt=decision)
    first = list(posts.filter(act="", voided_by=None).order_by("number")[:MOST_POSTS_TO_AN_ANSWER])
    events = events_by_post(first)
    for post in first:
        if any(isinstance(event, ev.Answered) and event.decision == decision for event in events[post.pk]):
            return post
    return None


def posts_numbered(part: Part, *numbers: int | None) -> list[Post]:
    return list(visible_posts(part).filter(number__in=numbers).order_by("number"))


def events_by_post(posts: Iterable[Post]) -> dict[int, list[ev.Event]]:
    found: dict[int, list[ev.Event]] = defaultdict(list)
    rows = values_where(Event, "post_id", [post.pk for post in posts], "sequence", "post_id", "data")
    for _sequence, post, data in sorted(rows):
        found[post].append(ev.decode(data))
    return found


def dice_by_post(part: Part, posts: Iterable[Post]) -> dict[int, list[ShownRoll]]:
    """The dice that were typed in these posts, as far as the viewer may know of them."""
    if not (authors := {post.pk: post.author_id for post in posts if post.has_dice}):
        return {}
    reader = part.viewer.pk if part.seat.role else None
    return shown_rolls(FightRoll.objects.filter(post__in=authors), authors, reader, part.reads_all_secrets)
