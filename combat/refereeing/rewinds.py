"""Which posts stand once a fight has gone back on itself. Pure: it reads the main thread, in order."""

from collections.abc import Sequence
from dataclasses import dataclass

from combat.models import Post


@dataclass(frozen=True)
class Moment:
    """Just after `event`, which is the end of post number `post` or lies inside it."""

    post: int
    event: int


@dataclass(frozen=True)
class Rewind:
    """What going back to a moment would do. `cuts` are the posts that would lose their ends."""

    to: Moment
    voids: list[Post]
    restores: list[Post]
    cuts: list[Post]

    @property
    def voided_numbers(self) -> str:
        return _runs(self.voids)

    @property
    def restored_numbers(self) -> str:
        return _runs(self.restores)


def _runs(posts: Sequence[Post]) -> str:
    """As in "#4–#6, #9"."""
    numbers = [post.number or 0 for post in posts]
    known = set(numbers)
    firsts = [number for number in numbers if number - 1 not in known]
    lasts = [number for number in numbers if number + 1 not in known]
    return ", ".join(f"#{a}" if a == b else f"#{a}–#{b}" for a, b in zip(firsts, lasts, strict=True))


def end_of(posts: Sequence[Post], number: int) -> Moment:
    return Moment(number, max((post.last_event for post in posts[:number]), default=0))


def path_to(posts: Sequence[Post], moment: Moment) -> dict[int, int]:
    """By number, each post that led to the moment, with the last of its events that did."""
    path, number, event = {}, moment.post, moment.event
    while number:
        post = posts[number - 1]
        path[number] = min(event, post.last_event)
        if post.back_to_event:
            number, event = post.about, post.back_to_event
        else:
            number -= 1
    return path


def rewind(posts: Sequence[Post], moment: Moment) -> Rewind:
    """Notices are the record of what people asked and decided, so they are never void."""
    path = path_to(posts, moment)
    told = [(number, post) for number, post in enumerate(posts, 1) if post.kind != Post.Kind.NOTICE]
    return Rewind(
        moment,
        voids=[post for number, post in told if number not in path and not post.is_void],
        restores=[
            post
            for number, post in told
            if post.voided_by_id and number in path and (post.is_void or path[number] > post.stands_to)
        ],
        cuts=[
            post
            for number, post in told
            if number in path and not post.is_void and path[number] < (post.stands_to or post.last_event)
        ],
    )
