"""Posting in a scene, and editing and removing a post."""

from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta
from operator import attrgetter

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access.seats import require_not_archived
from campaigns.accounts.models import User
from campaigns.jobs.services import remake_files
from campaigns.limits.checks import check_among, check_text
from campaigns.models import Scene, ScenePost
from campaigns.models.scenes import MAX_SPEAKER
from campaigns.scenes import hooks
from campaigns.scenes.selectors.access import SceneSeat, arrived_by, readers_of, scene_seat
from campaigns.scenes.selectors.voices import Voice, warriors_to_speak_as
from campaigns.scenes.services import notices
from campaigns.scenes.services.changes import lock_scene, mark_scene_changed
from campaigns.threads.dice import refuse_dice_in, take_dice
from campaigns.threads.writing import CheckedProse, read_words

# The latest post of a scene, sent again this soon, is a double click or a second tab.
DUPLICATE_WINDOW = timedelta(minutes=1)


@transaction.atomic
def post_in_scene(
    *,
    user: User,
    scene: Scene,
    text: str,
    voice: str = Voice.USER,
    warrior_id: int | None = None,
    name: str = "",
    private: bool = False,
    readers: Collection[int] = (),
    has_cards: bool = False,
) -> ScenePost:
    """`name` is a character's. A post that `has_cards` needs no words."""
    here = lock_scene(user, scene)
    post, words = draft_post(here, text, voice, warrior_id, name, private, readers, has_cards)
    if (last := scene.posts.order_by("pk").last()) and _repeats(post, words, last):
        return last
    post.by_token = user.by_token
    post.save()
    post.readers.set(words.readers)
    if words.dice:
        hooks.roll_dice(post, words.dice)
    if scene.waits_for.filter(pk=user.pk).exists() and not post.private:
        scene.waits_for.remove(user)
        notices.announce_waiting(scene, user)
    notices.announce_post(post)
    mark_scene_changed(scene)
    return post


def draft_post(
    here: SceneSeat,
    text: str,
    voice: str = Voice.USER,
    warrior_id: int | None = None,
    name: str = "",
    private: bool = False,
    readers: Collection[int] = (),
    has_cards: bool = False,
) -> tuple[ScenePost, CheckedProse]:
    """Check a post and build it, unsaved. A preview stops here."""
    require_open(here)
    if not (text.strip() or has_cards):
        raise ValidationError({"text": _("Write something first.")})
    post = ScenePost(
        scene=here.scene, campaign=here.seat.campaign, author_id=here.viewer.pk, has_cards=has_cards
    )
    _give_voice(here, post, voice, warrior_id, name)
    text, dice = take_dice(text)
    words = replace(_read(here.scene, text, private, readers, has_cards=has_cards), dice=dice)
    post.has_cards |= bool(dice)
    words.write_on(post)
    return post, words


def require_writer(here: SceneSeat) -> None:
    if not here.takes_part:
        message = _("Only the members of this campaign can write here.")
        raise PermissionDenied(_("Spectators write only in the talk.") if here.seat.role else message)


def require_open(here: SceneSeat) -> None:
    require_writer(here)
    require_not_archived(here.seat.campaign)
    if here.scene.closed:
        raise ValidationError(
            _("This scene has closed, so nothing was posted. Your words are below."), code="closed"
        )


def post_for_the_house(*, scene: Scene, text: str = "", has_cards: bool = True) -> ScenePost:
    """A post of the narrator's that no user wrote, even in a closed scene. The caller holds the lock."""
    post = ScenePost.objects.create(
        scene=scene, campaign=scene.campaign, voice=Voice.NARRATOR, text=text, has_cards=has_cards
    )
    notices.announce_post(post)
    mark_scene_changed(scene)
    return post


def may_edit(here: SceneSeat, post: ScenePost) -> bool:
    return here.may_post and post.author_id == here.viewer.pk and not (post.hidden or post.removed)


def may_remove(here: SceneSeat, post: ScenePost) -> bool:
    """Whether the viewer may remove the post.

    A closed scene allows it, in case a secret was posted by mistake.
    """
    return _is_author_or_referee(here, post) and bool(post.typed) and not here.seat.campaign.archived


def require_may_remove(here: SceneSeat, post: ScenePost) -> None:
    if not _is_author_or_referee(here, post):
        raise PermissionDenied(_("Only its author or a referee can remove a post."))


def _is_author_or_referee(here: SceneSeat, post: ScenePost) -> bool:
    return here.seat.referees or (bool(here.seat.role) and post.author_id == here.viewer.pk)


@transaction.atomic
def edit_post(*, user: User, post: ScenePost, text: str) -> None:
    """A post that everyone has seen never becomes private, so that its dice cannot be hidden."""
    scene = post.scene
    here = lock_scene(user, scene)
    post.refresh_from_db()
    post.scene = scene
    if post.author_id != user.pk:
        raise PermissionDenied(_("Only its author can edit a post."))
    require_open(here)
    if not may_edit(here, post):
        raise ValidationError(_("This post has been removed, and can be given no new words."), code="removed")
    if not (text.strip() or post.has_cards):
        raise ValidationError({"text": _("Write something first.")})
    if text == post.typed:
        return
    refuse_dice_in(text)
    was_private, open_text = post.private, post.text
    words = _read(scene, text, was_private, _readers_after_edit(post, text), post)
    words.write_on(post)
    post.private = was_private
    # A change to a secret part alone leaves no mark for the others to see.
    if was_private or post.text != open_text:
        post.edited = timezone.now()
    post.save()
    if was_private:
        post.readers.set(words.readers)
    notices.announce_post(post, is_new=False)
    remake_files([scene.campaign])
    mark_scene_changed(scene, post)


@transaction.atomic
def remove_post(*, user: User, post: ScenePost) -> None:
    """Erase a post's words. Its place and its cards stay."""
    require_may_remove(lock_scene(user, post.scene), post)
    erase_words(post, removed=True)


def erase_words(post: ScenePost, **flags: bool) -> None:
    """The caller holds the lock, and has checked who is acting."""
    post.refresh_from_db()
    post.clear_words()
    for name, value in flags.items():
        setattr(post, name, value)
    post.save()
    notices.forget_posts([post.pk])
    remake_files([post.campaign])
    mark_scene_changed(post.scene, post)


def _readers_after_edit(post: ScenePost, text: str) -> set[int]:
    """Those who can still read the scene. If it is now all secret parts, those say who reads it."""
    if not post.private or not (post.has_cards or _read(post.scene, text, False, ()).text):
        return set()
    present = [user.pk for user in readers_of(post.scene) if arrived_by(user, post.scene, post.pk)]
    return set(post.readers.filter(pk__in=present).values_list("pk", flat=True))


def _read(
    scene: Scene,
    text: str,
    private: bool,
    readers: Collection[int],
    editing: ScenePost | None = None,
    has_cards: bool = False,
) -> CheckedProse:
    """Whoever arrived after the post that an author is `editing` cannot read it."""

    def can_see(user: User) -> bool:
        return scene.for_everyone or (
            arrived_by(user, scene, editing.pk) if editing else bool(scene_seat(user, scene))
        )

    return read_words(
        scene.campaign,
        text,
        private=private,
        readers=readers,
        can_see=can_see,
        has_cards=has_cards,
        editing=editing,
    )


def _give_voice(here: SceneSeat, post: ScenePost, voice: str, warrior_id: int | None, name: str) -> None:
    in_character = [Voice.WARRIOR, *([Voice.NARRATOR, Voice.CHARACTER] if here.seat.referees else [])]
    check_among("voice", voice, [Voice.USER, *([] if here.scene.is_talk else in_character)])
    post.voice = voice
    if voice == Voice.CHARACTER:
        post.speaker = " ".join(name.split())
        if not post.speaker:
            raise ValidationError({"name": _("Give the character a name.")})
        check_text("name", post.speaker, MAX_SPEAKER)
    elif voice == Voice.WARRIOR:
        warriors = {one.id: one for one in warriors_to_speak_as(here)}
        check_among("voice", warrior_id, warriors)
        post.warrior_id, post.speaker = warrior_id, warriors[warrior_id or 0].name[:MAX_SPEAKER]


def _repeats(post: ScenePost, words: CheckedProse, last: ScenePost) -> bool:
    said = attrgetter("author_id", "typed", "voice", "speaker", "private")
    if post.has_cards or said(post) != said(last) or timezone.now() - last.created > DUPLICATE_WINDOW:
        return False
    return set(last.readers.values_list("pk", flat=True)) == words.readers
