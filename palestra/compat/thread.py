"""The selectors of `combat.selectors.thread` that drew each post's card. Today's return only the posts."""

from combat.fights.cards import ShownPost, with_cards
from combat.selectors.fights import Part
from combat.selectors.thread import ThreadWindow, last_play, page_posts, posts_in, posts_numbered


def thread(part: Part, shown: ThreadWindow) -> list[ShownPost]:
    return with_cards(part, posts_in(part, shown))


def latest_play(part: Part) -> list[ShownPost]:
    return with_cards(part, last_play(part))


def numbered(part: Part, *numbers: int | None) -> list[ShownPost]:
    return with_cards(part, posts_numbered(part, *numbers))


def side_thread(part: Part, whole: bool = False) -> list[ShownPost]:
    return with_cards(part, page_posts(part, ThreadWindow(1, 0, 0), whole)[1])
