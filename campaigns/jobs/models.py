"""A job: one piece of long work that a user asked for."""

from pathlib import Path

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.jobs.files import is_kept, jobs_folder
from campaigns.models import Campaign


class Job(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="jobs")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, blank=True, related_name="jobs")
    # The user's role when he asked. The job is his only while he keeps it, since it decides what he may see.
    role = models.CharField(max_length=16, blank=True)
    # A key of the setting `JOBS`.
    kind = models.CharField(max_length=40)
    arguments = models.JSONField(default=dict, blank=True)
    language = models.CharField(max_length=8)
    time_zone = models.CharField(max_length=64)
    # What the browser calls its file. Empty for a job that makes none.
    filename = models.CharField(max_length=100, blank=True)
    created = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    # A worker claims the row by moving this later and writing its `lease`, which also names the file.
    free_at = models.DateTimeField(default=timezone.now)
    lease = models.CharField(max_length=32, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    percent = models.PositiveSmallIntegerField(default=0)
    # Why it was refused, in the user's language.
    refusal = models.TextField(blank=True)
    finished = models.DateTimeField(null=True, blank=True)
    downloaded = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def file(self) -> Path:
        """Where the job writes. Once it is done, read it with `files.open_kept`."""
        return jobs_folder() / self.lease

    @property
    def has_file(self) -> bool:
        """A backup holds no job's file, so one may be missing after a restore."""
        return self.status == self.Status.DONE and is_kept(self.lease)
