"""Queries for a sheet's history and its creation rolls."""

from collections.abc import Iterable

from django.db.models import QuerySet

from campaigns.access.seats import Viewer
from campaigns.accounts.models import User
from campaigns.models import Campaign
from campaigns.scenes.selectors.access import visible_posts
from warriors.models import Change, Warrior
from warriors.models.causes import Caused


def rolls_of(campaign: Campaign, owner: User) -> QuerySet[Change]:
    """Every warrior that a player has rolled here, newest first, with the dice."""
    rolls = Change.objects.filter(kind=Change.Kind.ROLLED, warrior__campaign=campaign, actor=owner)
    return rolls.select_related("warrior").order_by("-pk")


def other_rolls(warrior: Warrior) -> list[Change]:
    """The other rolls of the warrior's player, so that a lucky one can be seen among them."""
    if not warrior.owner or warrior.origin != Warrior.Origin.ROLLED:
        return []
    return list(rolls_of(warrior.campaign, warrior.owner).exclude(warrior=warrior))


def sent_back(warrior: Warrior) -> Change | None:
    """The change with which a referee last sent this draft back, if any."""
    if warrior.status != Warrior.Status.DRAFT:
        return None
    return history_of(warrior).filter(kind=Change.Kind.SENT_BACK).first()


def history_of(warrior: Warrior) -> QuerySet[Change]:
    hidden = () if warrior.campaign.rules.martial_arts else Change.MARTIAL
    return warrior.history.exclude(kind__in=hidden).select_related("actor").order_by("-pk")


def latest_change(warrior: Warrior) -> int:
    """The id of the last row of the warrior's history, which moves whenever his sheet does."""
    return warrior.history.order_by("pk").values_list("pk", flat=True).last() or 0


def link_to_scenes(viewer: Viewer, rows: Iterable[Caused]) -> None:
    """Give each row that a scene's post caused its `scene_address`, if the viewer may read that post."""
    if caused := [row for row in rows if row.scene_post_id]:
        posts = visible_posts(viewer).select_related("scene").in_bulk([row.scene_post_id for row in caused])
        for row in caused:
            if post := posts.get(row.scene_post_id):
                row.scene_address = post.get_absolute_url()
