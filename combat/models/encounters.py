"""The model for a referee's call of a player's warrior to a fight under way."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from combat.models.fights import Fight
from warriors.models import Warrior


class Summons(models.Model):
    """A referee's call for a warrior to join a fight. It is deleted once answered or withdrawn."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="summonses", db_index=False)
    warrior = models.ForeignKey(Warrior, models.CASCADE, related_name="+")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    side = models.CharField(max_length=20)
    exempt = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["fight", "warrior"], name="one_summons")]

    def __str__(self) -> str:
        return f"{self.warrior} is called to {self.fight}"

    def get_absolute_url(self) -> str:
        return reverse("summons", args=[self.fight_id, self.warrior_id])
