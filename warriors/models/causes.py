"""The post, in a fight or a scene, that left a mark on a sheet, as plain keys."""

from django.db import models
from django.urls import reverse

from campaigns.web.addresses import address_of


def post_address(fight_id: int, number: int) -> str:
    return f"{address_of('fight', fight_id)}?post={number}#post-{number}"


class Caused(models.Model):
    """A row that names the fight or scene's post that caused it. With neither, it was somebody's own act."""

    fight_id = models.PositiveBigIntegerField(null=True, blank=True)
    # The number, in its thread, of the post that has the roll or the ruling.
    post_number = models.PositiveIntegerField(null=True, blank=True)

    scene_post_id = models.PositiveBigIntegerField(null=True, blank=True)
    # Not stored: `link_to_scenes` gives it, for a viewer who may read that post.
    scene_address = ""

    class Meta:
        abstract = True

    @property
    def thread_address(self) -> str:
        return reverse("fight", args=[self.fight_id]) if self.fight_id else ""

    @property
    def cause_address(self) -> str:
        """The post's if there is one, or else the thread's."""
        if self.fight_id and self.post_number:
            return post_address(self.fight_id, self.post_number)
        return self.thread_address or self.scene_address
