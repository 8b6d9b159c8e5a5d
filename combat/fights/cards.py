"""Prepares posts for display, each with the card that narrates its events."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import get_language

from campaigns.memo import Shelf
from combat.models import Combatant, Post
from combat.narration import card_html
from combat.selectors.fights import Part
from combat.selectors.thread import events_by_post

_CARDS: Shelf[tuple[SafeString, SafeString]] = Shelf()
_NO_CARD = SafeString("")


@dataclass(frozen=True)
class ShownPost:
    """A post with its card, and what the viewer may do to it."""

    post: Post
    speaker: Combatant | None
    card: SafeString
    # What happened after the ruling at which an amendment cut the post short.
    void_card: SafeString
    editable: bool
    disputable: bool
    # The viewer's own preferences that could not be followed here.
    fallbacks: list[str]


def with_cards(part: Part, posts: Iterable[Post]) -> list[ShownPost]:
    """Prepare these posts for one viewer's page."""
    posts = list(posts)
    cards = _cards(part, [post for post in posts if post.last_event])
    speakers = {combatant.pk: combatant for combatant in part.combatants}
    own = {combatant.number for combatant in part.own}
    return [
        ShownPost(
            post,
            speakers.get(post.combatant_id or 0),
            *cards.get(post.pk, (_NO_CARD, _NO_CARD)),
            editable=part.may_talk
            and post.author_id == part.viewer.pk
            and not (post.is_on_record or post.hidden),
            disputable=not part.obstacle_to_dispute(post),
            fallbacks=[answer for fighter, answer in post.fallbacks if fighter in own],
        )
        for post in posts
    ]


def _cards(part: Part, posts: list[Post]) -> dict[int, tuple[SafeString, SafeString]]:
    reading = part.fight.commitment, get_language()
    keys = {post.pk: (reading, post.last_event, post.stands_to) for post in posts}
    cards = {pk: card for pk, key in keys.items() if (card := _CARDS.get(key)) is not None}
    if missing := [post for post in posts if post.pk not in cards]:
        events = events_by_post(missing)
        for post in missing:
            own = events[post.pk]
            cut = len(own) - (post.last_event - post.stands_to if post.stands_to else 0)
            cards[post.pk] = card_html(part.cast, own[:cut]), card_html(part.cast, own[cut:])
            _CARDS.keep(keys[post.pk], cards[post.pk], sum(map(len, cards[post.pk])))
    return cards
