"""Prepares posts for display, each with the card that narrates its events."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.timezone import get_current_timezone_name

from campaigns.threads.rendering import html_of
from campaigns.web.fragments import fragment_cache, fragment_key
from combat.models import Combatant, Post
from combat.narration import card_html
from combat.selectors.fights import Part
from combat.selectors.sides import DUEL, TEAMS
from combat.selectors.thread import dice_by_post, events_by_post
from warriors.checks.cards import DICE_CARD

_NO_CARD = SafeString("")
_columns_of = attrgetter(*(column.attname for column in Post._meta.concrete_fields))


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
    face: str = ""
    # The prose, if the viewer may read secret parts of it.
    text_with_secrets: str = ""
    # The card of the dice that were typed in it.
    dice: str = ""
    is_own: bool = False
    # The class that colours its edge.
    stripe: str = ""

    @property
    def text(self) -> str:
        return self.text_with_secrets or self.post.text

    @property
    def reportable(self) -> bool:
        return bool(self.text) and not self.is_own

    @property
    def html(self) -> SafeString:
        return html_of(self.post, self.text)

    @property
    def cache_key(self) -> str:
        """A key made of everything that `post.jinja` shows of the post."""
        post, voider = self.post, self.post.voided_by
        return fragment_key(
            "post",
            _columns_of(post),
            (str(post.author), str(post.private_to)),
            voider and (voider.number, voider.text, str(voider.author)),
            self.speaker and (self.speaker.number, self.speaker.name, self.face, self.stripe),
            (self.card, self.void_card, self.dice),
            (self.editable, self.disputable, self.is_own, self.fallbacks, self.text_with_secrets),
            get_current_timezone_name(),
        )


def with_cards(part: Part, posts: Iterable[Post]) -> list[ShownPost]:
    """Prepare these posts for one viewer's page."""
    posts = list(posts)
    cards = _cards(part, [post for post in posts if post.last_event])
    dice = {pk: render_to_string(DICE_CARD, {"card": one}) for pk, one in dice_by_post(part, posts).items()}
    speakers = {combatant.pk: combatant for combatant in part.combatants}
    faces = {combatant.pk: part.faces[combatant.number] for combatant in part.combatants}
    stripes = _stripes(part.combatants)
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
            face=faces.get(post.combatant_id or 0, ""),
            text_with_secrets=part.text_of(post) if post.text_with_secrets else "",
            dice=dice.get(post.pk, ""),
            is_own=part.seat.campaign.practice or post.author_id == (part.viewer.pk or 0),
            stripe=stripes.get(post.combatant_id or 0, ""),
        )
        for post in posts
    ]


def _stripes(combatants: Sequence[Combatant]) -> dict[int, str]:
    """By combatant. With no teams a melee has no colours, since a duel's would be taken for teams."""
    if len(combatants) <= DUEL:
        return {one.pk: "side-odd" if one.number % 2 else "side-even" for one in combatants}
    return {one.pk: f"team-{one.side}" if one.side in TEAMS else "side-own" for one in combatants}


def _cards(part: Part, posts: list[Post]) -> dict[int, tuple[SafeString, SafeString]]:
    if not posts:
        return {}
    # Events never change, but a restored database can reuse their numbers. `created` tells those apart.
    fight = part.fight.commitment, part.cast.names, part.cast.sexes, part.cast.rulebook
    keys = {
        post.pk: fragment_key("card", fight, post.created, post.last_event, post.stands_to) for post in posts
    }
    cache = fragment_cache()
    cards = cache.get_many(keys.values())
    if missing := [post for post in posts if keys[post.pk] not in cards]:
        events = events_by_post(missing)
        for post in missing:
            own, key = events[post.pk], keys[post.pk]
            cut = len(post.standing_part(own))
            cards[key] = card_html(part.cast, own[:cut]), card_html(part.cast, own[cut:])
            cache.set(key, cards[key])
    return {pk: cards[key] for pk, key in keys.items()}
