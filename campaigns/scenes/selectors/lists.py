"""Lists of scenes, with what is new in each for one viewer. A post that he may not see changes nothing."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaigns.access.seats import Viewer
from campaigns.accounts.models import User
from campaigns.models import Campaign, Scene, SceneReader
from campaigns.scenes.selectors.access import visible_posts, visible_scenes
from campaigns.sql.counting import count_rows


@dataclass(frozen=True)
class SceneRow:
    scene: Scene
    unread: int
    latest: datetime
    awaited: bool


def scenes_in(viewer: Viewer, campaign: Campaign) -> list[SceneRow]:
    """The campaign's scenes and its talk: the pinned ones, then the open ones, each by its latest post."""
    rows = _rows(viewer, visible_scenes(viewer).filter(campaign=campaign))
    return sorted(rows, key=lambda row: (not row.scene.pinned, row.scene.closed))


def by_chapter(rows: list[SceneRow]) -> list[tuple[str, list[SceneRow]]]:
    """The scenes with no chapter, then the newest chapter first. A chapter's scenes are in story order."""
    chapters: dict[str, list[SceneRow]] = {}
    for row in sorted(rows, key=lambda row: row.scene.pk):
        if row.scene.chapter:
            chapters.setdefault(row.scene.chapter, []).append(row)
    loose = [row for row in rows if not row.scene.chapter]
    return [*([("", loose)] if loose else []), *reversed(chapters.items())]


def scenes_with_news(user: User) -> list[SceneRow]:
    """In the user's campaigns, the scenes with posts that he has not read, unless he has muted them."""
    muted = SceneReader.objects.filter(scene=OuterRef("pk"), user=user, follows=False)
    scenes = visible_scenes(user).filter(
        ~Exists(muted), campaign__members__user=user, campaign__archived=False
    )
    return [row for row in _rows(user, scenes) if row.unread and not row.awaited]


def scenes_waiting_for(user: User) -> QuerySet[Scene]:
    waiting = Q(waits_for=user.pk, closed=False, campaign__archived=False, campaign__members__user=user.pk)
    return visible_scenes(user).filter(waiting).select_related("campaign")


def chapters_of(campaign: Campaign, viewer: Viewer) -> list[str]:
    """The campaign's chapters, in the order in which they began."""
    scenes = visible_scenes(viewer).filter(campaign=campaign).exclude(chapter="").order_by("pk")
    return list(dict.fromkeys(scenes.values_list("chapter", flat=True)))


def _rows(viewer: Viewer, scenes: QuerySet[Scene]) -> list[SceneRow]:
    posts = visible_posts(viewer).filter(scene=OuterRef("pk"))
    found: Any = scenes.select_related("campaign").annotate(
        latest=Coalesce(Subquery(posts.order_by("-pk").values("created")[:1]), "created")
    )
    if viewer.pk:
        bookmark = SceneReader.objects.filter(scene=OuterRef("pk"), user=viewer.pk).values("read_to")
        unread = posts.filter(pk__gt=OuterRef("read_to"), removed=False).exclude(author=viewer.pk)
        found = found.annotate(
            read_to=Coalesce(Subquery(bookmark), 0, output_field=IntegerField()),
            unread=count_rows(unread),
            awaited=Exists(Scene.waits_for.through.objects.filter(scene=OuterRef("pk"), user=viewer.pk)),
        )
    return [
        SceneRow(
            one, getattr(one, "unread", 0), one.latest, getattr(one, "awaited", False) and not one.closed
        )
        for one in found.order_by("-latest", "-pk")
    ]
