"""Models for a campaign's stunts and places. `pinned` gives the immutable copy that a fight keeps."""

import msgspec
from django.db import models

from campaigns.models import Campaign
from warriors.models import MAX_NAME, labels
from warriors.rules import places, stunts
from warriors.rules.words import Words

MAX_DESCRIPTION = 200


class BookEntry(models.Model):
    """The columns that stunts and places share."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss", db_index=False)
    # What fights and orders know it by. The starting ones have the same key in every campaign.
    key = models.CharField(max_length=40)
    name_en = models.CharField(max_length=MAX_NAME, blank=True)
    name_es = models.CharField(max_length=MAX_NAME, blank=True)
    description_en = models.CharField(max_length=MAX_DESCRIPTION, blank=True)
    description_es = models.CharField(max_length=MAX_DESCRIPTION, blank=True)
    retired = models.BooleanField(default=False)

    class Meta:
        abstract = True
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_key_a_%(class)s")]

    def __str__(self) -> str:
        return labels.local(self.name)

    @property
    def name(self) -> Words:
        return Words(self.name_en, self.name_es)

    @property
    def description(self) -> Words:
        return Words(self.description_en, self.description_es)


class Stunt(BookEntry):
    modifier = models.SmallIntegerField(default=0)
    reaction = models.SmallIntegerField(default=0)
    guard = models.SmallIntegerField(default=0)
    damage = models.SmallIntegerField(default=0)
    ignore_armour = models.BooleanField(default=False)
    aim = models.CharField(max_length=12, choices=labels.LOCATION, blank=True)
    on_hit = models.JSONField(default=list, blank=True)
    harmless = models.BooleanField(default=False)

    def pinned(self) -> stunts.Stunt:
        fields = {name: getattr(self, name) for name in stunts.Stunt.__struct_fields__}
        return msgspec.convert(fields | {"aim": self.aim or None}, stunts.Stunt, from_attributes=True)


class Place(BookEntry):
    attacks = models.SmallIntegerField(default=0)
    dodges = models.SmallIntegerField(default=0)
    parries = models.SmallIntegerField(default=0)
    fatigue = models.SmallIntegerField(default=0)

    def pinned(self) -> places.Place:
        return msgspec.convert(self, places.Place, from_attributes=True)
