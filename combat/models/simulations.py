"""The model for simulator runs."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.models import Campaign


class Simulation(models.Model):
    """One user's simulation of a match-up, with its counts so far. It changes no sheet."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="simulations")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="simulations")
    names = models.JSONField()
    # The engine's `Setup`, as JSON.
    setup = models.TextField()
    # How each fighter chooses his turns: a manner or a stunt's key. If it is empty, both play plainly.
    plays = models.JSONField(default=list)
    fights = models.PositiveIntegerField()
    fought = models.PositiveIntegerField(default=0)
    # By fighter, and for `lengths`, by the round in which fights ended.
    wins = models.JSONField(default=dict)
    deaths = models.JSONField(default=dict)
    lengths = models.JSONField(default=dict)
    finished = models.BooleanField(default=False, db_index=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return " / ".join(self.names)

    def get_absolute_url(self) -> str:
        return reverse("simulation", args=[self.pk])
