"""A reader's report of a post, a picture or a lore page."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign

MAX_REASON = 1000
USER = settings.AUTH_USER_MODEL


class Report(models.Model):
    """A complaint, with a copy of what its reporter could read.

    No edit changes the copy, and closing erases it.
    """

    class Kind(models.TextChoices):
        FIGHT_POST = "fight-post", _("A post in a fight")
        SCENE_POST = "post", _("A post in a scene or in talk")
        PICTURE = "picture", _("A picture")
        PORTRAIT = "portrait", _("A portrait")
        LORE_PAGE = "lore", _("A lore page")
        LORE_VERSION = "lore-version", _("A version of a lore page")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind)
    # A picture's key, or the id of a post, a warrior, a lore page or its revision.
    key = models.CharField(max_length=32)
    author = models.ForeignKey(USER, models.CASCADE, null=True, blank=True, related_name="+")
    # Empty for a visitor who was not signed in.
    reporter = models.ForeignKey(USER, models.CASCADE, null=True, blank=True, related_name="+")
    reason = models.TextField(blank=True)
    text = models.TextField(blank=True)
    has_secrets = models.BooleanField(default=False)
    # The storage's names for the pictures that the reporter could see.
    files = models.JSONField(default=list, blank=True)
    for_operator = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    closed = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["campaign"], condition=models.Q(closed=False), name="open_reports")]

    def __str__(self) -> str:
        return f"Report {self.pk}"

    @property
    def topic(self) -> str:
        return f"report:{self.pk}"
