"""Models for results, ratings and seasons.

A standing's rating is the starting rating plus the changes in its warrior's results.
"""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext

from campaigns.models import Campaign
from warriors.models import MAX_NAME, Warrior

STARTING_RATING = 1500
TALLIES = ("wins", "losses", "draws", "kills")


class Bout(models.Model):
    """A fight that was written to the sheets. It stays if the fight is annulled, and its results go."""

    fight = models.OneToOneField("combat.Fight", models.CASCADE, related_name="bout")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    season = models.PositiveIntegerField()
    closed = models.DateTimeField()
    annulment = models.ForeignKey("combat.Post", models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["campaign", "-closed"])]

    def __str__(self) -> str:
        return f"Fight {self.fight_id}, in season {self.season}"


class Result(models.Model):
    """One warrior's outcome and rating change in one fight."""

    fight = models.ForeignKey("combat.Fight", models.CASCADE, related_name="results", db_index=False)
    warrior = models.ForeignKey(Warrior, models.CASCADE, related_name="results")
    side = models.CharField(max_length=20)
    outcome = models.CharField(max_length=4)
    ranked = models.BooleanField()
    # His rating afterwards, and how far this fight moved it.
    rating = models.IntegerField()
    change = models.SmallIntegerField()
    # What `warriors.fighting.annulment` needs, besides his history, to take the fight back.
    memo = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fight", "warrior"], name="one_result_a_fight")]

    def __str__(self) -> str:
        return f"{self.warrior}: {self.outcome}"


class Death(models.Model):
    warrior = models.OneToOneField(Warrior, models.CASCADE, related_name="death")
    fight = models.ForeignKey("combat.Fight", models.CASCADE, related_name="deaths")
    slayer = models.ForeignKey(Warrior, models.SET_NULL, null=True, blank=True, related_name="+")
    date = models.DateTimeField()

    def __str__(self) -> str:
        return f"Death of {self.warrior}"


class Standing(models.Model):
    """A warrior's rating and season counts.

    A warrior with no row has the starting rating, and his whole record counts for this season.
    """

    warrior = models.OneToOneField(Warrior, models.CASCADE, primary_key=True, related_name="standing")
    rating = models.IntegerField(default=STARTING_RATING)
    # This season's.
    ranked_fights = models.PositiveIntegerField(default=0)
    # The part of his record that the season leaves out: closed seasons, and friendlies.
    past_wins = models.PositiveIntegerField(default=0)
    past_losses = models.PositiveIntegerField(default=0)
    past_draws = models.PositiveIntegerField(default=0)
    past_kills = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.warrior}: {self.rating}"


class Season(models.Model):
    """A closed season. The season being played has no row, and takes the next number."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seasons", db_index=False)
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=MAX_NAME, blank=True)
    champion = models.ForeignKey(Warrior, models.SET_NULL, null=True, blank=True, related_name="crowns")
    closed = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_season_a_number")]

    def __str__(self) -> str:
        return self.name or gettext("Season %(number)d") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.campaign_id, self.number])


class Placing(models.Model):
    """A line of a closed season's table, as it then stood."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="placings", db_index=False)
    place = models.PositiveIntegerField()
    warrior = models.ForeignKey(Warrior, models.CASCADE, related_name="+")
    name = models.CharField(max_length=MAX_NAME)
    status = models.CharField(max_length=12, choices=Warrior.Status)
    rating = models.IntegerField()
    ranked_fights = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    losses = models.PositiveIntegerField()
    draws = models.PositiveIntegerField()
    kills = models.PositiveIntegerField()

    class Meta:
        ordering = ["place"]
        constraints = [models.UniqueConstraint(fields=["season", "place"], name="one_warrior_a_place")]

    def __str__(self) -> str:
        return self.name
