"""Models for a warrior's climb, the ladder's opponents, and applications to campaigns."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models import JoinRequest
from warriors.models import Warrior


class Career(models.Model):
    """One warrior's climb of the ladder."""

    warrior = models.OneToOneField(Warrior, models.CASCADE, primary_key=True, related_name="arena_career")
    school = models.CharField(max_length=12)
    mortal = models.BooleanField(default=False)
    fought = models.PositiveIntegerField(default=0)
    # The highest rung won, with the bouts and weeks that it had taken by then. The board is in this order.
    rung = models.PositiveSmallIntegerField(default=0)
    bouts = models.PositiveIntegerField(default=0)
    weeks = models.PositiveIntegerField(default=0)
    reached = models.DateTimeField(default=timezone.now)
    # By hand, the id of the weapon that a broken arm had to let go. It is taken up again when that mends.
    put_down = models.JSONField(default=dict)
    played = models.DateTimeField(auto_now=True, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["-rung", "bouts", "weeks", "reached"], name="arena_board")]

    def __str__(self) -> str:
        return f"{self.warrior}: rung {self.rung}"

    def get_absolute_url(self) -> str:
        return reverse("arena", query={"warrior": self.pk})

    @property
    def copied_to(self) -> list[int]:
        """The ids of the campaigns that have a living copy of the warrior."""
        copies = Application.objects.filter(original=self.warrior_id, copy__status__in=Warrior.LIVING)
        return list(copies.values_list("copy__campaign", flat=True))


class Opponent(models.Model):
    """The house warrior who stands for one of the ladder's fighters. `digest` is of all that defines him."""

    warrior = models.OneToOneField(Warrior, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return str(self.warrior)


class Application(models.Model):
    """An arena warrior offered to a campaign. It waits on a `request` to join until there is a `copy`."""

    original = models.ForeignKey(Warrior, models.CASCADE, related_name="+")
    request = models.OneToOneField(JoinRequest, models.CASCADE, null=True, related_name="application")
    copy = models.OneToOneField(Warrior, models.CASCADE, null=True, related_name="application")

    def __str__(self) -> str:
        return f"Application of {self.original}"
