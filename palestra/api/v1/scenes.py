"""Reading scenes and talk, posting in them, and rolling a check."""

from typing import Annotated, Literal

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from ninja import Router
from pydantic import BaseModel, Field

from campaigns import models
from campaigns.access.seats import managed_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.models.campaigns import MAX_PLAYERS
from campaigns.models.scenes import talk_of
from campaigns.prose.fields import PostField
from campaigns.scenes.selectors.access import SceneSeat, readers_of, visible_posts, visible_scene
from campaigns.scenes.selectors.lists import scenes_in
from campaigns.scenes.selectors.voices import cast_of, speakers_of, warriors_to_speak_as
from campaigns.scenes.services.posts import post_in_scene, require_writer
from campaigns.threads.selectors import text_for
from combat.scene_fights.selectors import fight_cards
from palestra.api.v1.paging import PAGE_SIZE, After, Limit, Offset, Page, page_after, page_at
from palestra.api.v1.posts import Post, post_of
from palestra.api.v1.shapes import Id, Prose, Sent, Word, about, cleaned
from warriors.checks.cards import ShownAttempt, check_cards, dice_cards, effect_cards
from warriors.checks.services.checks import answer_check
from warriors.models import Attempt

router = Router(tags=["scenes"])


class ListedScene(BaseModel):
    id: int
    title: str
    url: str
    campaign: int
    chapter: str
    is_talk: bool = about("The campaign's one thread for talk out of character.")
    for_everyone: bool = about("Otherwise it is for its cast and the referees.")
    pinned: bool
    closed: bool


class ScenePage(Page):
    items: list[ListedScene]


class Scene(ListedScene):
    cast: list[int] = about("Warriors' ids.")
    waits_for: list[str] = about("Players' names.")
    may_post: bool
    may_speak_as: list[int] = about("Warriors' ids.")


class Check(BaseModel):
    """One side of a check. Its result is null until it is rolled, or if it is secret."""

    id: int
    name: str
    warrior: int | None
    skill: str
    status: str
    may_roll: bool
    against: int | None
    face: int | None
    grade: str | None


class ScenePost(Post):
    voice: str = about("`user` is out of character. The others are `warrior`, `character` and `narrator`.")
    speaker: str
    warrior: int | None
    removed: bool
    checks: list[Check]
    changes: list[str] = about("What it did to warriors' sheets.")
    fight: int | None = about("The fight that starts with it, or whose result it gives.")


class ScenePostPage(Page):
    items: list[ScenePost]


class NewScenePost(Sent):
    text: Prose = about("It may have [private] parts and dice.")
    voice: Literal["user", "warrior", "character", "narrator"] | None = about(
        "The last two are a referee's. Null is `warrior` if you give one, and otherwise `user`.", None
    )
    warrior: Id | None = about("One of the scene's `may_speak_as`.", None)
    name: Word = about("A character's.", "")
    private: bool = about("Only for the referees and `readers`.", False)
    readers: Annotated[list[Word], Field(max_length=MAX_PLAYERS)] = about(
        "Users' names. They make it private.", []
    )


@router.get(
    "/campaigns/{int:campaign_id}/scenes",
    response=ScenePage,
    summary=gettext_noop("List a campaign's scenes"),
)
def list_scenes(
    request: HttpRequest, campaign_id: int, offset: Offset = 0, limit: Limit = PAGE_SIZE
) -> ScenePage:
    """Its talk is among them."""
    campaign = managed_seat(request.user, campaign_id).campaign
    talk_of(campaign)
    shown, following = page_at(request, scenes_in(request.user, campaign), offset, limit)
    return ScenePage(items=[_listed(row.scene) for row in shown], next=following)


@router.get("/scenes/{int:scene_id}", response=Scene, summary=gettext_noop("Read a scene"))
def get_scene(request: HttpRequest, scene_id: int) -> Scene:
    here = visible_scene(request.user, scene_id)
    may_post = here.may_post and not here.seat.campaign.forbids_tokens
    return Scene(
        **dict(_listed(here.scene)),
        cast=[one.id for one in cast_of(here.scene)],
        waits_for=sorted(here.scene.waits_for.values_list("username", flat=True)),
        may_post=may_post,
        may_speak_as=[one.id for one in warriors_to_speak_as(here)] if may_post else [],
    )


@router.get(
    "/scenes/{int:scene_id}/posts", response=ScenePostPage, summary=gettext_noop("Read a scene's posts")
)
def list_scene_posts(
    request: HttpRequest, scene_id: int, after: After = 0, limit: Limit = PAGE_SIZE
) -> ScenePostPage:
    here = visible_scene(request.user, scene_id)
    shown, following = page_after(request, here.posts.select_related("author"), after, limit)
    return ScenePostPage(items=_posts(here, shown), next=following)


@router.post(
    "/scenes/{int:scene_id}/posts", response={201: ScenePost}, summary=gettext_noop("Post in a scene")
)
def post_to_scene(request: HttpRequest, scene_id: int, sent: NewScenePost) -> ScenePost:
    """Sending the scene's last post again within a minute makes no second one, unless it rolls dice."""
    here = visible_scene(request.user, scene_id)
    require_writer(here)
    post = post_in_scene(
        user=acting_user(request),
        scene=here.scene,
        text=cleaned("text", PostField(), sent.text),
        voice=sent.voice or ("user" if sent.warrior is None else "warrior"),
        warrior_id=sent.warrior,
        name=sent.name,
        private=sent.private,
        readers=_reader_ids(here, sent.readers),
    )
    return _posts(here, [post])[0]


@router.post(
    "/checks/{int:check_id}/roll", response=ScenePost, summary=gettext_noop("Roll a check that waits for you")
)
def roll_check(request: HttpRequest, check_id: int) -> ScenePost:
    """Gives the post that asked for it. Rolling it again changes nothing."""
    attempts = Attempt.objects.filter(post__in=visible_posts(request.user)).select_related("post__scene")
    attempt = get_object_or_404(attempts, pk=check_id)
    answer_check(user=acting_user(request), attempt=attempt)
    return _posts(visible_scene(request.user, attempt.post.scene), [attempt.post])[0]


def _reader_ids(here: SceneSeat, names: list[str]) -> list[int]:
    ids = {user.username: user.pk for user in readers_of(here.scene)} if names else {}
    if unknown := [name for name in names if name not in ids]:
        message = _("%(name)s cannot see this thread, and so could not read the secret.")
        raise ValidationError({"readers": message % {"name": unknown[0]}})
    return [ids[name] for name in names]


def _listed(scene: models.Scene) -> ListedScene:
    return ListedScene(
        id=scene.pk,
        title=str(scene),
        url=scene.get_absolute_url(),
        campaign=scene.campaign_id,
        chapter=scene.chapter,
        is_talk=scene.is_talk,
        for_everyone=scene.for_everyone,
        pinned=scene.pinned,
        closed=scene.closed,
    )


def _posts(here: SceneSeat, posts: list[models.ScenePost]) -> list[ScenePost]:
    speakers, carded = speakers_of(here.scene.campaign_id, posts), [post for post in posts if post.has_cards]
    dice = {card.post_id: card.data for card in dice_cards(here, carded)}
    checks = {card.post_id: card.data["rows"] for card in check_cards(here, carded)}
    changes = {card.post_id: card.data for card in effect_cards(here, carded)}
    fights = {card.post_id: card.data.fight.pk for card in fight_cards(here, carded)}
    found = []
    for post in posts:
        text = text_for(post, here.confidant_id, here.seat.referees)
        found.append(
            ScenePost(
                **dict(post_of(post, post.get_absolute_url(), text, dice.get(post.pk, ()))),
                voice=post.voice,
                speaker=speakers[post.pk].name,
                warrior=post.warrior_id,
                removed=post.removed,
                checks=[_check(row) for row in checks.get(post.pk, ())],
                changes=[f"{line.change.warrior} · {line.sentence}" for line in changes.get(post.pk, ())],
                fight=fights.get(post.pk),
            )
        )
    return found


def _check(row: ShownAttempt) -> Check:
    attempt, is_shown = row.attempt, bool(row.bar)
    return Check(
        id=attempt.pk,
        name=str(attempt),
        warrior=attempt.warrior_id,
        skill=row.skill,
        status=attempt.status,
        may_roll=row.may_roll,
        against=attempt.skill if is_shown else None,
        face=attempt.face if is_shown else None,
        grade=attempt.grade if is_shown else None,
    )
