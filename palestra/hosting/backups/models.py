"""The schedule of backups."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

MOST_KEPT = 365


class BackupSchedule(models.Model):
    """There is one row, or none until a schedule is first set."""

    class Every(models.IntegerChoices):
        NEVER = 0, _("Never")
        SIX_HOURS = 6, _("Every six hours")
        DAY = 24, _("Every day")
        WEEK = 168, _("Every week")

    ONLY = 1

    hours = models.PositiveSmallIntegerField(choices=Every, default=Every.NEVER)
    keep = models.PositiveSmallIntegerField(default=7)
    last_taken = models.DateTimeField(null=True, blank=True)
    # A worker claims the row by moving this later. So does a failure, to wait before the next try.
    free_at = models.DateTimeField(default=timezone.now)
    # Why the last try failed.
    fault = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"A backup every {self.hours} hours"

    @property
    def due(self) -> datetime | None:
        if not self.hours:
            return None
        return (
            max(self.last_taken + timedelta(hours=self.hours), self.free_at)
            if self.last_taken
            else self.free_at
        )
