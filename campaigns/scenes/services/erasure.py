"""What deleting an account does to scenes. The story that others share stays, without the user's name."""

from campaigns.accounts.models import User
from campaigns.models import Scene, ScenePost
from campaigns.scenes.services.changes import mark_scene_changed
from campaigns.scenes.services.notices import forget_posts


def erase_from_scenes(user: User) -> None:
    """Delete the user's talk, and the notices of all the user's posts. The caller holds the locks."""
    own = ScenePost.objects.filter(author=user)
    for scene in Scene.objects.filter(pk__in=own.values("scene")):
        mark_scene_changed(scene, *own.filter(scene=scene).only("pk"))
    forget_posts(own.values_list("pk", flat=True))
    own.filter(scene__is_talk=True).delete()
