"""Reading a fight's posts, and posting prose that plays no turn."""

from typing import Annotated, Any, Literal

import msgspec
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from ninja import P, QueryEx, Router
from pydantic import Field

from campaigns.accounts.models import User
from campaigns.accounts.signed_in import acting_user
from campaigns.prose.fields import PostField
from combat import models, narration
from combat.engine.events import encode
from combat.fights.services.posts import post_aside, post_story
from combat.models.fights import MAX_TOKEN
from combat.selectors.fights import Part, visible_fight
from combat.selectors.thread import dice_by_post, events_by_post, visible_posts
from combat.services.checks import require_referee
from palestra.api.v1.paging import PAGE_SIZE, After, Limit, Page, page_after
from palestra.api.v1.posts import Post, post_of
from palestra.api.v1.shapes import STORABLE, Prose, Sent, Word, about, cleaned

router = Router(tags=["fights"])

Thread = QueryEx[Literal["story", "side"], P(description="The side thread is out of character.")]


class FightPost(Post):
    """The last post gains events when its author answers a further question about the same turn."""

    number: int | None = about("Null for a whisper or a side post.")
    kind: str = about("`play`, `story`, `side` or `notice`.")
    voice: str = about("`player`, `referee`, `house`, or `interested`: a referee who also fights.")
    fighter: int | None
    act: str = about("What it does that no event says, such as `pause` or `undo`.")
    void: bool = about("All of it has been undone.")
    summary: str = about("The first sentence of its card.")
    events: list[dict[str, Any]] = about("The engine's events that stand, dice included, as they are stored.")


class FightPostPage(Page):
    items: list[FightPost]


class NewFightPost(Sent):
    text: Prose = about("It may have [private] parts and dice.")
    thread: Literal["story", "side"] = "story"
    private: bool = about("In the side thread: only for the referees.", False)
    to: Word | None = about("In the side thread: the player whom a referee answers privately.", None)
    key: Annotated[str, Field(max_length=MAX_TOKEN, pattern=STORABLE)] = about(
        "Sending the same text with the same key again makes no second post.", ""
    )


@router.get(
    "/fights/{int:fight_id}/posts", response=FightPostPage, summary=gettext_noop("Read a fight's posts")
)
def list_fight_posts(
    request: HttpRequest, fight_id: int, thread: Thread = "story", after: After = 0, limit: Limit = PAGE_SIZE
) -> FightPostPage:
    part, side = visible_fight(request.user, fight_id), models.Post.Kind.SIDE
    posts = (
        visible_posts(part).filter(kind=side) if thread == "side" else visible_posts(part).exclude(kind=side)
    )
    shown, following = page_after(request, posts, after, limit)
    return FightPostPage(items=_posts(part, shown), next=following)


@router.post(
    "/fights/{int:fight_id}/posts",
    response={201: FightPost},
    summary=gettext_noop("Post in a fight, without playing"),
)
def post_in_fight(request: HttpRequest, fight_id: int, sent: NewFightPost) -> FightPost:
    part, user = visible_fight(request.user, fight_id), acting_user(request)
    text = cleaned("text", PostField(), sent.text)
    if sent.thread == "side":
        reader = _player_named(part, sent.to) if sent.to is not None else user if sent.private else None
        post = post_aside(user=user, fight=part.fight, text=text, private_to=reader, token=sent.key)
    elif sent.private or sent.to is not None:
        raise ValidationError({"thread": _("In the story, put a secret between [private] tags.")})
    else:
        post = post_story(user=user, fight=part.fight, text=text, token=sent.key)
    return _posts(part, [post])[0]


def _player_named(part: Part, name: str) -> User:
    """One of the fight's players, or someone who has asked a private question in it."""
    require_referee(part)
    askers = User.objects.filter(pk__in=part.fight.posts.values("private_to"))
    for user in (*(one.player for one in part.with_players), *askers):
        if user and user.username == name:
            return user
    raise ValidationError({"to": _("Choose one of the options offered.")})


def _posts(part: Part, posts: list[models.Post]) -> list[FightPost]:
    events, dice = events_by_post(posts), dice_by_post(part, posts)
    fighters = {one.pk: one.number for one in part.combatants}
    standing = {post.pk: [] if post.is_void else post.standing_part(events[post.pk]) for post in posts}
    return [
        FightPost(
            **dict(post_of(post, post.get_absolute_url(), part.text_of(post), dice.get(post.pk, ()))),
            number=post.number,
            kind=post.kind,
            voice=post.voice,
            fighter=fighters.get(post.combatant_id or 0),
            act=post.act,
            void=post.is_void,
            summary=str(narration.gist(part.cast, standing[post.pk])) if standing[post.pk] else "",
            events=[msgspec.json.decode(encode(event)) for event in standing[post.pk]],
        )
        for post in posts
    ]
