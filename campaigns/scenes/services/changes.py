"""The way in for every change to a scene, and the one function that marks a scene as changed."""

from django.db.models import F

from campaigns.access.locks import lock_for_management
from campaigns.access.seats import require_not_archived, require_tokens_allowed
from campaigns.accounts.models import User
from campaigns.changes.announcing import announce
from campaigns.models import Scene, ScenePost
from campaigns.scenes.selectors.access import SceneSeat, visible_scene


def lock_scene(user: User, scene: Scene) -> SceneSeat:
    """Lock the campaign, reload the scene, and return the user's seat in it. Refuse an archived campaign."""
    campaign = scene.campaign
    lock_for_management(campaign)
    scene.refresh_from_db()
    scene.campaign = campaign
    here = visible_scene(user, scene)
    require_tokens_allowed(user, campaign)
    if here.seat.role:
        require_not_archived(campaign)
    return here


def mark_scene_changed(scene: Scene, *posts: ScenePost) -> None:
    """Call it after any change that an open page of the scene should show, with the posts that it alters."""
    announce(f"scene:{scene.pk}")
    if posts:
        ScenePost.objects.filter(pk__in=[post.pk for post in posts]).update(revision=F("revision") + 1)
