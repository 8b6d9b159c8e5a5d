"""Who may see a picture: its uploader, and whoever may read something that shows it.

Typing a picture's key into a post shows it to nobody new. Only a `Use` does, and a `Banner`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.apps import apps
from django.conf import settings
from django.db.models import Sum
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from campaigns.access.seats import Seat, Viewer, seat_of
from campaigns.models import Campaign, Scene
from campaigns.pictures.models import Banner, Picture
from campaigns.prose.pictures import picture_keys
from campaigns.scenes.selectors.access import scene_seat, visible_posts
from campaigns.sql.rows import rows_where
from campaigns.threads.selectors import text_for

MEGABYTE = 1024 * 1024


@dataclass(frozen=True)
class Appearance:
    """Something that may show pictures. `text` is as much of its prose as the viewer may read."""

    name: str
    address: str
    text: str = ""


@dataclass(frozen=True)
class Quota:
    used: int
    limit: int

    @property
    def free(self) -> int:
        return max(0, self.limit - self.used)


def quota_of(campaign: Campaign) -> Quota:
    used = campaign.pictures.aggregate(used=Sum("size"))["used"] or 0
    return Quota(used, settings.PICTURE_QUOTA * MEGABYTE)


def scene_posts(viewer: Viewer, seat: Seat, ids: Collection[int]) -> Iterator[Appearance]:
    """Yield the posts that the viewer may read. The setting `PICTURE_APPEARANCES` lists it."""
    for post in visible_posts(viewer).filter(pk__in=ids).select_related("scene"):
        text = text_for(post, viewer.pk if seat.role else None, seat.referees)
        yield Appearance(str(post.scene), post.get_absolute_url(), text)


def appearances_of(viewer: Viewer, seat: Seat, picture: Picture) -> Iterator[Appearance]:
    """Everywhere that the viewer is shown the picture. `seat` is his in its campaign."""
    if not (seat.role or seat.campaign.public):
        return
    for model, ids in _rows_of(picture).items():
        appearances = import_string(settings.PICTURE_APPEARANCES[model])(viewer, seat, ids)
        yield from (one for one in appearances if picture.key in picture_keys(one.text))
    for banner in picture.banners.select_related("scene"):
        if banner.place:
            yield Appearance(_("Places"), reverse("stunts", args=[banner.campaign_id]))
        elif not banner.scene:
            yield Appearance(str(seat.campaign), seat.campaign.get_absolute_url())
        elif scene_seat(viewer, banner.scene, seat):
            yield Appearance(str(banner.scene), banner.scene.get_absolute_url())


def may_see(viewer: Viewer, seat: Seat, picture: Picture) -> bool:
    is_own = bool(seat.role) and picture.uploader_id == viewer.pk
    return is_own or any(appearances_of(viewer, seat, picture))


def visible_picture(viewer: Viewer, key: str) -> Picture:
    picture = get_object_or_404(Picture.objects.select_related("campaign"), key=key)
    if not may_see(viewer, seat_of(viewer, picture.campaign), picture):
        raise Http404
    return picture


def visible_pictures(viewer: Viewer, seat: Seat, text: str) -> list[Picture]:
    """The pictures that some prose shows, and that the viewer may see."""
    named = seat.campaign.pictures.filter(key__in=picture_keys(text)).order_by("pk")
    return [picture for picture in named if may_see(viewer, seat, picture)]


def is_in_use(picture: Picture) -> bool:
    """Whether anything shows it, to anyone."""
    for model, ids in _rows_of(picture).items():
        for row in apps.get_model(model).objects.filter(pk__in=ids):
            if picture.key in picture_keys(getattr(row, "typed", row.text)):
                return True
    return picture.banners.exists()


def banner_of(campaign_id: int, scene: Scene | None = None, place: str = "") -> Picture | None:
    """The caller has checked that the viewer may see the campaign, and the scene."""
    banners = (
        rows_where(Banner, "scene_id", [scene.pk])
        if scene
        else Banner.objects.filter(campaign=campaign_id, scene=None, place=place).select_related("picture")
    )
    return next((banner.picture for banner in banners if banner.place == place), None)


def place_pictures(campaign: Campaign) -> dict[str, Picture]:
    """The picture of each place, by the place's key."""
    banners = Banner.objects.filter(campaign=campaign).exclude(place="").select_related("picture")
    return {banner.place: banner.picture for banner in banners}


def _rows_of(picture: Picture) -> dict[str, list[int]]:
    rows: dict[str, list[int]] = defaultdict(list)
    for use in picture.uses.all():
        rows[use.model].append(use.row_id)
    return rows
