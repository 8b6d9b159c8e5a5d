"""The model for a sheet's history. Every change to a sheet leaves a row, which points at its cause."""

from django.conf import settings
from django.db import models

from warriors.models.causes import Caused
from warriors.models.warriors import Warrior


class Change(Caused):
    """One line of a sheet's history. `data` has facts, which `warriors.sheets.timeline` puts into words."""

    class Kind(models.TextChoices):
        ROLLED = "rolled"
        TYPED = "typed"
        READY_MADE = "ready_made"
        EQUIPPED = "equipped"
        PUT_DOWN = "put_down"
        SUBMITTED = "submitted"
        APPROVED = "approved"
        SENT_BACK = "sent_back"
        DISCARDED = "discarded"
        RETIRED = "retired"
        FOUGHT = "fought"
        EXPERIENCE = "experience"
        INJURED = "injured"
        MENDED = "mended"
        RESTED = "rested"
        DIED = "died"
        AMENDED = "amended"
        HEALED = "healed"
        ANNULLED = "annulled"
        IMPORTED = "imported"
        CLAIMED = "claimed"
        TRANSFERRED = "transferred"
        POINTS = "points"
        BROUGHT = "brought"
        TRAINED = "trained"
        ASKED = "asked"
        ANSWERED = "answered"
        STUDIED = "studied"
        PROPOSED = "proposed"
        JUDGED = "judged"
        AWARDED = "awarded"
        STRIPPED = "stripped"

    MARTIAL = (
        Kind.POINTS,
        Kind.BROUGHT,
        Kind.TRAINED,
        Kind.ASKED,
        Kind.ANSWERED,
        Kind.STUDIED,
        Kind.PROPOSED,
        Kind.JUDGED,
    )

    warrior = models.ForeignKey(Warrior, models.CASCADE, related_name="history")
    kind = models.CharField(max_length=20, choices=Kind)
    data = models.JSONField(default=dict)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    note = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(
                fields=["scene_post_id"], condition=models.Q(scene_post_id__isnull=False), name="from_scenes"
            )
        ]

    def __str__(self) -> str:
        return f"{self.warrior}: {self.kind}"
