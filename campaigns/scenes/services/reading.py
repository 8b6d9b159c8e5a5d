"""How far a user has read a scene, and whether he follows it."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from campaigns.models import Scene, SceneReader
from campaigns.scenes.selectors.access import visible_scene
from campaigns.scenes.services.notices import settle_notices


@transaction.atomic
def mark_read(*, user: User, scene: Scene, post_id: int) -> None:
    """The bookmark never moves back."""
    SceneReader.objects.bulk_create([SceneReader(scene=scene, user=user)], ignore_conflicts=True)
    SceneReader.objects.filter(scene=scene, user=user, read_to__lt=post_id).update(read_to=post_id)
    settle_notices(scene, user)


@transaction.atomic
def follow(*, user: User, scene: Scene, follows: bool) -> None:
    """A muted scene still tells of mentions and secrets, and that it waits for the user."""
    if not visible_scene(user, scene).seat.role:
        raise PermissionDenied(_("Only the members of this campaign can follow its scenes."))
    SceneReader.objects.update_or_create(scene=scene, user=user, defaults={"follows": follows})
    if not follows:
        settle_notices(scene, user)
