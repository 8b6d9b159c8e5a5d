"""A fight's posts, as one viewer may see them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from campaigns.prepared import prepared
from combat.engine import events as ev
from combat.models import Event, Fight, Post
from combat.selectors.fights import Part

PAGE = 15
# How far an open page lets its thread grow before it offers the later posts as a link.
LONGEST_PAGE = 60
SIDE_POSTS = 20


@dataclass(frozen=True)
class Window:
    """The posts from `first` to `last`, of `total`. The page opens at `focus`."""

    first: int
    last: int
    total: int
    focus: int | None = None

    @property
    def earlier(self) -> int:
        return max(1, self.first - PAGE)


def window(part: Part, post: int | None, read: int | None) -> Window:
    """Round the post asked for, or else the first unread one, or else at the end."""
    total = part.fight.thread_length
    focus = min(post, total) if post else read + 1 if read is not None and read < total else None
    first = max(1, min(focus or total, total - PAGE + 1))
    return Window(first, min(total, first + PAGE - 1), total, focus)


def grown_window(part: Part, first: int, last: int) -> Window:
    """What a page that shows `first` to `last` shows once there is news. A `last` of 0 follows the end."""
    total = part.fight.thread_length
    return Window(max(1, first), min(last or total, first + LONGEST_PAGE - 1, total), total)


def _posts(fight: Fight) -> QuerySet[Post]:
    return Post.objects.filter(fight=fight).select_related("author", "private_to", "voided_by__author")


def _posts_for(fight: Fight, user_id: int) -> QuerySet[Post]:
    return _posts(fight).filter(Q(private=False) | Q(private_to=user_id))


def visible_posts(part: Part) -> QuerySet[Post]:
    return _posts(part.fight) if part.referees else _posts_for(part.fight, part.viewer.pk or 0)


@prepared
def _between(fight: Fight, first: int, last: int) -> QuerySet[Post]:
    """No post of the main thread is private."""
    posts = Post.objects.filter(fight=fight, private=False, number__gte=first, number__lte=last)
    return posts.select_related("author", "voided_by__author").order_by("number")


def posts_in(part: Part, shown: Window) -> list[Post]:
    return list(_between(part.fight, shown.first, shown.last))


def last_play(part: Part) -> list[Post]:
    return list(visible_posts(part).filter(kind=Post.Kind.PLAY).order_by("-number")[:1])


def posts_numbered(part: Part, *numbers: int | None) -> list[Post]:
    return list(visible_posts(part).filter(number__in=numbers).order_by("number"))


@prepared
def _latest_asides(fight: Fight) -> QuerySet[Post]:
    return _posts(fight).filter(number=None).order_by("-pk")[:SIDE_POSTS]


@prepared
def _latest_asides_for(fight: Fight, user_id: int) -> QuerySet[Post]:
    return _posts_for(fight, user_id).filter(number=None).order_by("-pk")[:SIDE_POSTS]


def side_posts(part: Part, whole: bool = False) -> list[Post]:
    if whole:
        return list(visible_posts(part).filter(number=None).order_by("pk"))
    fight, user_id = part.fight, part.viewer.pk or 0
    return list(reversed(_latest_asides(fight) if part.referees else _latest_asides_for(fight, user_id)))


@prepared
def _events(fight_id: int, first_post: int, last_post: int) -> QuerySet[Event, tuple[int, int, str]]:
    # Found through their posts: by the fight's own index, all its events would be read.
    posts = Post.objects.filter(fight=fight_id, pk__gte=first_post, pk__lte=last_post)
    return Event.objects.filter(post__in=posts).values_list("sequence", "post", "data")


def events_by_post(posts: Iterable[Post]) -> dict[int, list[ev.Event]]:
    """The posts are of one fight."""
    fights = {post.pk: post.fight_id for post in posts}
    found: dict[int, list[ev.Event]] = defaultdict(list)
    rows = _events(fights[min(fights)], min(fights), max(fights)) if fights else []
    for _sequence, post, data in sorted(rows):
        if post in fights:
            found[post].append(ev.decode(data))
    return found
