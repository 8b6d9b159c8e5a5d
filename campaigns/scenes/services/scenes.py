"""Opening a scene, and changing its title, cast and state."""

from collections.abc import Collection

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_as_referee, lock_for_management
from campaigns.access.seats import Seat, require_not_archived, seat_of
from campaigns.accounts.models import User
from campaigns.jobs.services import remake_files
from campaigns.limits.checks import check_among, check_text
from campaigns.models import Campaign, Participant, Scene
from campaigns.models.scenes import MAX_CHAPTER, MAX_TITLE
from campaigns.scenes.hooks import after_closing
from campaigns.scenes.selectors.access import SceneSeat, readers_of
from campaigns.scenes.services import notices
from campaigns.scenes.services.changes import lock_scene, mark_scene_changed
from campaigns.threads import hooks


def may_open_scenes(seat: Seat) -> bool:
    return seat.referees or (seat.plays and seat.campaign.players_open_scenes)


def require_may_open_scenes(seat: Seat) -> None:
    if not may_open_scenes(seat):
        raise PermissionDenied(_("In this campaign, only a referee can open a scene."))


def require_manager(here: SceneSeat) -> None:
    if not here.manages:
        raise PermissionDenied(_("Only a referee, or whoever opened a scene, can change it."))


@transaction.atomic
def open_scene(
    *,
    user: User,
    campaign: Campaign,
    title: str,
    chapter: str = "",
    for_everyone: bool = True,
    cast: Collection[int] = (),
) -> Scene:
    """`cast` holds warriors' ids. A scene for everyone may have one too, for its checks and fights."""
    lock_for_management(campaign)
    require_may_open_scenes(seat_of(user, campaign))
    require_not_archived(campaign)
    scene = Scene(campaign=campaign, opener=user)
    _describe(scene, title, chapter, for_everyone)
    _set_cast(user, scene, cast, reads_after=0)
    return scene


@transaction.atomic
def change_scene(
    *,
    user: User,
    scene: Scene,
    title: str,
    chapter: str,
    for_everyone: bool,
    cast: Collection[int],
    newcomers_read_all: bool = False,
) -> None:
    """Change a scene's details and cast.

    Newcomers read from now on, or from the start with `newcomers_read_all`.
    """
    require_manager(lock_scene(user, scene))
    # What was open to everyone has been read already.
    reads_all = newcomers_read_all or scene.for_everyone
    _describe(scene, title, chapter, for_everyone)
    _set_cast(user, scene, cast, 0 if reads_all else scene.posts.aggregate(last=Max("pk"))["last"] or 0)
    if reads_all:
        scene.participants.update(reads_after=0)
    readers = readers_of(scene)
    scene.waits_for.set(scene.waits_for.filter(pk__in=[one.pk for one in readers]))
    notices.forget_scene(scene, readers)
    remake_files([scene.campaign])
    mark_scene_changed(scene)


@transaction.atomic
def set_closed(*, user: User, scene: Scene, closed: bool) -> None:
    require_manager(lock_scene(user, scene))
    scene.closed = closed
    scene.save(update_fields=["closed"])
    if closed:
        scene.waits_for.clear()
        notices.announce_waiting(scene, user)
        for hook in after_closing:
            hook(scene)
    mark_scene_changed(scene)


@transaction.atomic
def set_pinned(*, user: User, scene: Scene, pinned: bool) -> None:
    if not lock_scene(user, scene).seat.referees:
        raise PermissionDenied(_("Only a referee of this campaign can do that."))
    scene.pinned = pinned
    scene.save(update_fields=["pinned"])


@transaction.atomic
def wait_for(*, user: User, scene: Scene, users: Collection[int]) -> None:
    """Make the scene wait for these users, each until he posts."""
    require_manager(lock_scene(user, scene))
    if scene.closed:
        raise ValidationError(_("A closed scene waits for nobody. Reopen it first."), code="closed")
    writers = [one.pk for one in readers_of(scene, writers_only=True)]
    for pk in users:
        check_among("users", pk, writers)
    scene.waits_for.set(users)
    notices.announce_waiting(scene, user)
    mark_scene_changed(scene)


@transaction.atomic
def let_players_open_scenes(*, user: User, campaign: Campaign, allowed: bool) -> None:
    lock_as_referee(user, campaign)
    campaign.players_open_scenes = allowed
    campaign.save(update_fields=["players_open_scenes"])


def _describe(scene: Scene, title: str, chapter: str, for_everyone: bool) -> None:
    scene.title, scene.chapter = " ".join(title.split()), " ".join(chapter.split())
    scene.for_everyone = for_everyone
    check_text("title", scene.title, MAX_TITLE, required=True)
    check_text("chapter", scene.chapter, MAX_CHAPTER)
    scene.save()


def _set_cast(user: User, scene: Scene, cast: Collection[int], reads_after: int) -> None:
    warriors = {one.id: one for one in hooks.characters(scene.campaign_id, cast)}
    for pk in cast:
        check_among("cast", pk, warriors)
    scene.participants.exclude(warrior_id__in=cast).delete()
    added = warriors.keys() - set(scene.participants.values_list("warrior_id", flat=True))
    Participant.objects.bulk_create(
        Participant(scene=scene, warrior_id=pk, reads_after=reads_after) for pk in added
    )
    players = {warriors[pk].player_id for pk in added} - {user.pk}
    notices.announce_admission(scene, [one for one in readers_of(scene) if one.pk in players])
