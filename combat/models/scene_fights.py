"""The link between a fight and the scene that it started from."""

from django.db import models

from campaigns.models import Scene, ScenePost
from combat.models.fights import Fight


class SceneFight(models.Model):
    """`opening` and `result` are the scene's posts that show it."""

    fight = models.OneToOneField(Fight, models.CASCADE, related_name="+")
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+")
    opening = models.ForeignKey(ScenePost, models.CASCADE, related_name="+")
    result = models.ForeignKey(ScenePost, models.SET_NULL, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"Fight {self.fight_id} from scene {self.scene_id}"
