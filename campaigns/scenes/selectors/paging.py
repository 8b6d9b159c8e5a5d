"""Which posts a scene's page shows. Pages go by ids and not by numbers, so a long scene is no slower."""

from dataclasses import dataclass
from hashlib import sha256

from campaigns.models import ScenePost
from campaigns.scenes.selectors.access import SceneSeat

PAGE_SIZE = 15
# How many posts a page that is left open may come to hold.
LONGEST_PAGE = 100


@dataclass(frozen=True)
class Page:
    posts: list[ScenePost]
    has_earlier: bool
    has_later: bool


def page_at(here: SceneSeat, post_id: int | None) -> Page:
    """The page that has this post near its top, or else the last page."""
    later = _posts(here, pk__gte=post_id, count=PAGE_SIZE) if post_id else []
    # One post of context is shown above the one asked for.
    shown = later[: PAGE_SIZE - 1]
    wanted = PAGE_SIZE - len(shown)
    earlier = _posts(here, pk__lt=post_id or None, count=-(wanted + 1))
    return Page(earlier[-wanted:] + shown, len(earlier) > wanted, len(later) > len(shown))


def page_before(here: SceneSeat, post_id: int) -> Page:
    posts = _posts(here, pk__lt=post_id, count=-(PAGE_SIZE + 1))
    if len(posts) <= PAGE_SIZE:
        return page_after(here, 0)
    return Page(posts[1:], True, here.posts.filter(pk__gte=post_id).exists())


def page_after(here: SceneSeat, post_id: int, size: int = PAGE_SIZE) -> Page:
    posts = _posts(here, pk__gt=post_id, count=size + 1)
    if not posts:
        return page_at(here, None)
    return Page(posts[:size], here.posts.filter(pk__lte=post_id).exists(), len(posts) > size)


def fingerprint(here: SceneSeat, posts: list[tuple[int, int]], awaited: list[str]) -> str:
    """A digest of the id and revision of each post that the viewer sees. Others' secrets do not change it."""
    scene = here.scene
    return sha256(repr((scene.title, scene.closed, awaited, posts)).encode()).hexdigest()[:16]


def revisions_after(here: SceneSeat, post_id: int) -> list[tuple[int, int]]:
    return list(here.posts.filter(pk__gt=post_id).values_list("pk", "revision")[:LONGEST_PAGE])


def _posts(here: SceneSeat, count: int, **limits: int | None) -> list[ScenePost]:
    """The first `count`, or the last if it is negative, oldest first."""
    posts = here.posts.filter(**{name: pk for name, pk in limits.items() if pk is not None})
    posts = posts.select_related("author")
    return list(posts[:count]) if count > 0 else list(posts.reverse()[:-count])[::-1]
