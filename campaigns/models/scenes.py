"""Models for scenes, their cast, their posts and how far each user has read.

Warriors and fights belong to higher apps, so they are named here by plain keys.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any, ClassVar

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext

from campaigns.models.campaigns import Campaign
from campaigns.models.threads import ThreadPost

MAX_TITLE = 100
MAX_CHAPTER = 60
MAX_SPEAKER = 60
USER = settings.AUTH_USER_MODEL


class Scene(models.Model):
    """A thread of a campaign's story, or the campaign's one thread for talk out of character."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenes")
    is_talk = models.BooleanField(default=False)
    title = models.CharField(max_length=MAX_TITLE, blank=True)
    chapter = models.CharField(max_length=MAX_CHAPTER, blank=True)
    opener = models.ForeignKey(USER, models.SET_NULL, null=True, blank=True, related_name="+")
    # Otherwise it is for its participants' players, its opener and the referees.
    for_everyone = models.BooleanField(default=True)
    pinned = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)
    waits_for = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(is_talk=True), name="one_talk")
        ]

    def __str__(self) -> str:
        return gettext("Talk") if self.is_talk else self.title

    def get_absolute_url(self) -> str:
        return reverse("talk", args=[self.campaign_id]) if self.is_talk else reverse("scene", args=[self.pk])


class Participant(models.Model):
    """A warrior in a scene's cast. Whoever plays him reads the posts after the one with id `reads_after`."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="participants")
    warrior_id = models.PositiveBigIntegerField()
    reads_after = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scene", "warrior_id"], name="one_part_a_scene")]

    def __str__(self) -> str:
        return f"Warrior {self.warrior_id} in scene {self.scene_id}"


class SceneReader(models.Model):
    """The id of the last post that a user has read in a scene, and whether he is told of new ones."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="bookmarks")
    user = models.ForeignKey(USER, models.CASCADE, related_name="+")
    read_to = models.PositiveBigIntegerField(default=0)
    # Empty until he chooses.
    follows = models.BooleanField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scene", "user"], name="one_bookmark_a_scene")]

    def __str__(self) -> str:
        return f"{self.user} in scene {self.scene_id}"


class ScenePost(ThreadPost):
    class Voice(models.TextChoices):
        USER = "user"
        WARRIOR = "warrior"
        CHARACTER = "character"
        NARRATOR = "narrator"

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="posts", db_index=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scene_posts")
    author = models.ForeignKey(USER, models.SET_NULL, null=True, blank=True, related_name="remarks")
    voice = models.CharField(max_length=12, choices=Voice, default=Voice.USER)
    warrior_id = models.PositiveBigIntegerField(null=True, blank=True)
    # A character's name, or the one that the warrior had when he spoke.
    speaker = models.CharField(max_length=MAX_SPEAKER, blank=True)
    # Its author or a referee took its words back.
    removed = models.BooleanField(default=False)
    # A higher app shows something under it, such as dice. See `campaigns/scenes/hooks.py`.
    has_cards = models.BooleanField(default=False)
    # Moves whenever it would be shown differently, so that open pages fetch it again.
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["scene", "id"], name="posts_of_a_scene")]

    def __str__(self) -> str:
        return f"{self.author} in {self.campaign}"

    def save(self, **options: Any) -> None:
        self.campaign_id = self.campaign_id or self.scene.campaign_id
        super().save(**options)

    def get_absolute_url(self) -> str:
        name = "remark" if self.scene.is_talk else "post"
        return f"{self.scene.get_absolute_url()}?{name}={self.pk}#{self.anchor}"

    @property
    def anchor(self) -> str:
        return f"{'remark' if self.scene.is_talk else 'post'}-{self.pk}"


def talk_of(campaign: Campaign) -> Scene:
    """The campaign's talk, which is made when it is first needed."""
    talk, _made = Scene.objects.get_or_create(campaign=campaign, is_talk=True)
    talk.campaign = campaign
    return talk


class RemarkManager(models.Manager["Remark"]):
    def get_queryset(self) -> models.QuerySet["Remark"]:
        return super().get_queryset().filter(scene__is_talk=True)

    def bulk_create(self, objs: Iterable["Remark"], *args: Any, **options: Any) -> list["Remark"]:
        remarks, talk = list(objs), cache(talk_of)
        for remark in remarks:
            remark.scene = talk(remark.campaign)
        return super().bulk_create(remarks, *args, **options)


class Remark(ScenePost):
    """A post in a campaign's talk."""

    objects: ClassVar[RemarkManager] = RemarkManager()

    class Meta:
        proxy = True

    def save(self, **options: Any) -> None:
        if not self.scene_id:
            self.scene = talk_of(self.campaign)
        super().save(**options)
