"""Starting a fight from a scene, and posting its result there."""

from typing import Any

from django.db import transaction

from campaigns.accounts.models import User
from campaigns.models import Scene
from campaigns.scenes.services.changes import lock_scene, mark_scene_changed
from campaigns.scenes.services.posts import post_for_the_house, require_open
from combat.challenges.services.melees import arrange
from combat.models import Fight
from combat.models.scene_fights import SceneFight
from combat.services.locked_fight import LockedFight
from combat.services.pipeline import change_fight


@transaction.atomic
def start_from_scene(*, user: User, scene: Scene, **arrangement: Any) -> Fight:
    """`arrangement` is for `arrange`."""
    require_open(lock_scene(user, scene))
    fight = arrange(user=user, campaign=scene.campaign, **arrangement)
    SceneFight.objects.create(fight=fight, scene=scene, opening=post_for_the_house(scene=scene))
    with change_fight(user, fight):
        fight.from_scene = True
    return fight


def report_to_scene(locked: LockedFight) -> None:
    """Called at every write to a fight. Its cards show how it stands, so an annulment changes them too."""
    fight = locked.fight
    if fight.from_scene and fight.status not in Fight.OPEN:
        for link in SceneFight.objects.filter(fight=fight).select_related(
            "scene__campaign", "opening", "result"
        ):
            mark_scene_changed(link.scene, *filter(None, (link.opening, link.result)))
            if fight.status == Fight.Status.CLOSED and not link.result:
                link.result = post_for_the_house(scene=link.scene)
                link.save(update_fields=["result"])
