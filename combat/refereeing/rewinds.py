"""Works out which posts count after an undo. It reads the main thread, in order, and uses no database."""

from collections.abc import Sequence
from dataclasses import dataclass

from combat.models import Post


@dataclass(frozen=True)
class ThreadPosition:
    """A point in the thread. Just after `event`, which is the end of post number `post` or lies inside it."""

    post: int
    event: int


@dataclass(frozen=True)
class Rewind:
    """What going back to a moment would do. `cuts` are the posts that would lose their ends."""

    to: ThreadPosition
    voids: list[Post]
    restores: list[Post]
    cuts: list[Post]

    def settles(self, disputed: int) -> bool:
        """Whether it answers a dispute of that post: by voiding it, or by going back to its end."""
        return self.to.post <= disputed or any(post.number == disputed for post in self.voids)

    @property
    def voided_numbers(self) -> str:
        return _number_ranges(self.voids)

    @property
    def restored_numbers(self) -> str:
        return _number_ranges(self.restores)


def _number_ranges(posts: Sequence[Post]) -> str:
    """The posts' numbers as ranges, such as "#4–#6, #9"."""
    numbers = [post.number or 0 for post in posts]
    known = set(numbers)
    firsts = [number for number in numbers if number - 1 not in known]
    lasts = [number for number in numbers if number + 1 not in known]
    return ", ".join(f"#{a}" if a == b else f"#{a}–#{b}" for a, b in zip(firsts, lasts, strict=True))


def end_of(posts: Sequence[Post], number: int) -> ThreadPosition:
    """The position at the end of post `number`."""
    return ThreadPosition(number, max((post.last_event for post in posts[:number]), default=0))


def path_to(posts: Sequence[Post], moment: ThreadPosition) -> dict[int, int]:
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


def rewind(posts: Sequence[Post], moment: ThreadPosition) -> Rewind:
    """Which posts going back would void, restore or cut short.

    Notices record what people asked and decided, so they are never void.
    """
    path = path_to(posts, moment)
    voidable = [(number, post) for number, post in enumerate(posts, 1) if post.kind != Post.Kind.NOTICE]
    return Rewind(
        moment,
        voids=[post for number, post in voidable if number not in path and not post.is_void],
        restores=[
            post
            for number, post in voidable
            if post.voided_by_id and number in path and (post.is_void or path[number] > post.stands_to)
        ],
        cuts=[
            post
            for number, post in voidable
            if number in path and not post.is_void and path[number] < (post.stands_to or post.last_event)
        ],
    )
