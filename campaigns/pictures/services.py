"""Uploading and deleting pictures, recording where they are put, and heading something with one."""

import secrets
from collections.abc import Collection
from functools import partial
from typing import IO, Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import Model
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_for_management
from campaigns.access.seats import Seat, Viewer, require_not_archived, require_referee, seat_of
from campaigns.accounts.models import User
from campaigns.jobs.services import remake_files
from campaigns.limits.checks import check_text
from campaigns.models import Campaign, Scene
from campaigns.pictures.images import decode, encode
from campaigns.pictures.models import MAX_ALT, Banner, Picture, Use
from campaigns.pictures.selectors import banner_of, is_in_use, may_see, quota_of
from campaigns.prose.pictures import picture_keys
from campaigns.scenes.selectors.access import visible_scene
from campaigns.scenes.services.scenes import require_manager

FULL_SIDE = 4096
SMALL_SIDE = 1200


def require_uploader(seat: Seat) -> None:
    if not seat.role:
        raise PermissionDenied(_("Only the members of this campaign can add pictures to it."))


def upload_picture(*, user: User, campaign: Campaign, upload: IO[bytes], alt: str) -> Picture:
    """Store a picture. Only its uploader sees it until he puts its `markup` in a post or a page."""
    require_uploader(seat_of(user, campaign))
    require_not_archived(campaign)
    picture = Picture(campaign=campaign, uploader=user, alt=_checked_alt(alt))
    try:
        # Encoding and storing are slow, so they are done before the lock is taken.
        _store_files(picture, upload)
        with transaction.atomic():
            lock_for_management(campaign)
            require_uploader(seat_of(user, campaign))
            require_not_archived(campaign)
            _require_room(picture)
            picture.save()
    except BaseException:
        _delete_files(picture)
        raise
    return picture


def may_delete(viewer: Viewer, seat: Seat, picture: Picture) -> bool:
    return seat.referees or (bool(seat.role) and picture.uploader_id == viewer.pk)


@transaction.atomic
def delete_picture(*, user: User, picture: Picture) -> None:
    """Whatever showed it shows its description instead."""
    lock_for_management(picture.campaign)
    if not may_delete(user, seat_of(user, picture.campaign), picture):
        raise PermissionDenied(_("Only its uploader or a referee can delete a picture."))
    require_not_archived(picture.campaign)
    erase_picture(picture)


def erase_picture(picture: Picture) -> None:
    """The caller holds the lock, and has checked who is acting."""
    remake_files([picture.campaign])
    Picture.objects.filter(pk=picture.pk).delete()
    transaction.on_commit(partial(_delete_files, picture), robust=True)


def erase_unused_pictures(user: User) -> None:
    """Delete the unused pictures of an account that is being deleted.

    Call it after erasing its private prose.
    """
    for picture in Picture.objects.filter(uploader=user).select_related("campaign"):
        if not is_in_use(picture):
            erase_picture(picture)


def record_uses(user: User, row: Model, keys: Collection[str], campaign_id: int) -> None:
    """Let the row's readers see those pictures that are the user's to show.

    They are his own and, for a referee, any that he can see.
    """
    for picture in Picture.objects.filter(key__in=keys, campaign=campaign_id).select_related("campaign"):
        seat = seat_of(user, picture.campaign)
        if picture.uploader_id == user.pk or (seat.referees and may_see(user, seat, picture)):
            Use.objects.get_or_create(picture=picture, model=_label(row), row_id=row.pk)


def record_uses_in_post(instance: Any, update_fields: Collection[str] | None = None, **signal: Any) -> None:
    """A post with no picture costs no query."""
    if signal.get("raw") or (update_fields and not {"text", "text_with_secrets"} & set(update_fields)):
        return
    if (keys := picture_keys(getattr(instance, "typed", instance.text))) and instance.author:
        campaign_id = getattr(instance, "campaign_id", None) or instance.fight.campaign_id
        record_uses(instance.author, instance, keys, campaign_id)


def copy_uses(source: Model, row: Model, keys: Collection[str]) -> None:
    """Let a new version of some prose go on showing the pictures that it keeps."""
    kept = Use.objects.filter(picture__key__in=keys, model=_label(source), row_id=source.pk)
    Use.objects.bulk_create(Use(picture_id=use.picture_id, model=_label(row), row_id=row.pk) for use in kept)


def require_may_set_banner(viewer: Viewer, campaign: Campaign, scene: Scene | None) -> None:
    if scene:
        require_manager(visible_scene(viewer, scene))
    else:
        require_referee(viewer, campaign)


@transaction.atomic
def set_banner(
    *, user: User, campaign: Campaign, picture: Picture | None, scene: Scene | None = None, place: str = ""
) -> None:
    """Head a scene, the place with that key, or else the campaign. The picture before goes, if unused."""
    lock_for_management(campaign)
    require_may_set_banner(user, campaign, scene)
    require_not_archived(campaign)
    if picture:
        seat = seat_of(user, campaign)
        is_his = may_delete(user, seat, picture) and may_see(user, seat, picture)
        if not (is_his and campaign.pictures.filter(pk=picture.pk).exists()):
            raise PermissionDenied(_("That picture is not yours to show."))
    before = banner_of(campaign.pk, scene, place)
    Banner.objects.filter(campaign=campaign, scene=scene, place=place).delete()
    if picture:
        Banner.objects.create(campaign=campaign, scene=scene, place=place, picture=picture)
    if before and not is_in_use(before):
        erase_picture(before)


@transaction.atomic
def describe_picture(*, user: User, picture: Picture, alt: str) -> None:
    """Set the description that a banner shows. In prose, the description is part of the text."""
    lock_for_management(picture.campaign)
    if not may_delete(user, seat_of(user, picture.campaign), picture):
        raise ValidationError({"alt": _("Only its uploader or a referee can describe this picture.")})
    require_not_archived(picture.campaign)
    Picture.objects.filter(pk=picture.pk).update(alt=_checked_alt(alt))


def _label(row: Model) -> str:
    assert row._meta.concrete_model
    return row._meta.concrete_model._meta.label


def _checked_alt(alt: str) -> str:
    alt = " ".join(alt.split())
    check_text("alt", alt, MAX_ALT, required=True)
    return alt


def _store_files(picture: Picture, upload: IO[bytes]) -> None:
    try:
        pixels = decode(upload, FULL_SIDE)
    except ValidationError as refusal:
        raise ValidationError({"picture": refusal}) from None
    picture.width, picture.height = pixels.size
    full, small = encode(pixels), b""
    if max(pixels.size) > SMALL_SIDE:
        pixels.thumbnail((SMALL_SIDE, SMALL_SIDE))
        small = encode(pixels)
    picture.key = f"{secrets.token_hex(8)}-{pixels.width}x{pixels.height}"
    picture.size = len(full) + len(small)
    picture.file.save(f"{picture.key}.webp", ContentFile(full), save=False)
    if small:
        picture.small.save(f"{picture.key}-small.webp", ContentFile(small), save=False)


def _require_room(picture: Picture) -> None:
    free = quota_of(picture.campaign).free
    if picture.size > free:
        message = _(
            "This picture takes %(size)s, and the campaign has only %(free)s left. "
            "A referee can make room by deleting pictures."
        ) % {"size": filesizeformat(picture.size), "free": filesizeformat(free)}
        raise ValidationError({"picture": message}, code="quota")


def _delete_files(picture: Picture) -> None:
    for file in (picture.file, picture.small):
        if file.name:
            file.storage.delete(file.name)
