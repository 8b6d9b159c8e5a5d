"""A note is one of three things: a member's pad, or the referees' notes on a scene or on a warrior."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaigns.models import Campaign, Scene


class Note(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    # Nobody else reads a pad, not even a referee.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    scene = models.OneToOneField(Scene, models.CASCADE, null=True, blank=True, related_name="+")
    # Warriors belong to a higher app.
    warrior_id = models.PositiveBigIntegerField(null=True, blank=True, unique=True)
    text = models.TextField()
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "owner"], name="one_pad_a_member"),
            models.CheckConstraint(
                condition=Q(owner__isnull=False, scene=None, warrior_id=None)
                | Q(owner=None, scene__isnull=False, warrior_id=None)
                | Q(owner=None, scene=None, warrior_id__isnull=False),
                name="one_subject_a_note",
            ),
        ]

    def __str__(self) -> str:
        return f"Note {self.pk}"

    def get_absolute_url(self) -> str:
        if self.scene_id:
            return reverse("scene_notes", args=[self.scene_id])
        if self.warrior_id:
            return reverse("warrior_notes", args=[self.campaign_id, self.warrior_id])
        return reverse("pad", args=[self.campaign_id])
