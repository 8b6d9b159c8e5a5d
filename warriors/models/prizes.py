"""The model for a prize. Tournaments, seasons and fights belong to a higher app, so their keys are plain."""

from django.db import models
from django.urls import reverse

from campaigns.models import Campaign
from warriors.models import labels
from warriors.models.items import MAX_NAME, Armour, Weapon
from warriors.models.warriors import Warrior
from warriors.rules.words import Words

MAX_REASON = 200


class Prize(models.Model):
    """A title, a weapon or an armour. With no `warrior`, a tournament or a season only promises it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="prizes")
    title_en = models.CharField(max_length=MAX_NAME, blank=True)
    title_es = models.CharField(max_length=MAX_NAME, blank=True)
    weapon = models.OneToOneField(Weapon, models.CASCADE, null=True, blank=True, related_name="+")
    armour = models.OneToOneField(Armour, models.CASCADE, null=True, blank=True, related_name="+")
    reason = models.CharField(max_length=MAX_REASON, blank=True)
    warrior = models.ForeignKey(Warrior, models.CASCADE, null=True, blank=True, related_name="prizes")
    awarded = models.DateTimeField(null=True, blank=True)
    # What it is for, if anything. Annulling the fight takes it back.
    tournament_id = models.PositiveBigIntegerField(null=True, blank=True)
    season_number = models.PositiveIntegerField(null=True, blank=True)
    fight_id = models.PositiveBigIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return labels.local(self.name)

    @property
    def item(self) -> Weapon | Armour | None:
        return self.weapon or self.armour

    @property
    def name(self) -> Words:
        return self.item.name if self.item else Words(self.title_en, self.title_es)

    @property
    def cause_address(self) -> str:
        if self.tournament_id:
            return reverse("tournament", args=[self.tournament_id])
        if self.season_number and self.warrior_id:
            return reverse("season", args=[self.campaign_id, self.season_number])
        if self.season_number:
            return reverse("standings", args=[self.campaign_id])
        return reverse("fight", args=[self.fight_id]) if self.fight_id else ""
