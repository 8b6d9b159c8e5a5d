"""Models for lore pages and their history."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.models import Campaign

MAX_TITLE = 100
MAX_SUMMARY = 120


class LorePage(models.Model):
    """A page of a campaign's lore. Its title and text are those of its latest revision."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="lore_pages")
    title = models.CharField(max_length=MAX_TITLE)
    text = models.TextField(blank=True)
    # Only the referees know that it exists.
    secret = models.BooleanField(default=False)
    updated = models.DateTimeField()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("lore_page", args=[self.pk])


class Revision(models.Model):
    """A page as one save left it."""

    page = models.ForeignKey(LorePage, models.CASCADE, related_name="revisions")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(max_length=MAX_TITLE)
    text = models.TextField(blank=True)
    summary = models.CharField(max_length=MAX_SUMMARY, blank=True)
    # The date of the revision that this one brought back.
    restores = models.DateTimeField(null=True, blank=True)
    # Saved while the page was secret. It stays the referees' after the page is revealed.
    secret = models.BooleanField(default=False)
    # A referee or the site's operator erased its words.
    hidden = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("lore_revision", args=[self.page_id, self.pk])


class LoreSettings(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    players_edit = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Lore settings of campaign {self.pk}"
