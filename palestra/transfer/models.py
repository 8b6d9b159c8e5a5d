"""Models for imports asked for and under way, and for the people who have yet to follow their campaign."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, new_token


class Arrival(models.Model):
    """Marks a campaign that is still being imported.

    Meanwhile it is private and archived, with no referee.
    """

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    # Moves with every write. An import that has stopped moving it was killed.
    touched = models.DateTimeField(default=timezone.now)
    # Its rows are being deleted, so nothing more may be written.
    abandoned = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Arrival of campaign {self.pk}"


class Upload(models.Model):
    """A user sent a file to import. It counts toward his daily limit, however the import ends."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Upload {self.pk}"


class Placeholder(models.Model):
    """`user` holds what someone had on the other site, until he claims it with the link."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="placeholders")
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    # No link makes anyone a referee, so here he is a player.
    was_referee = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.user.bare_name

    def get_absolute_url(self) -> str:
        return reverse("claim_place", args=[self.token])
