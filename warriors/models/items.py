"""Models for weapons, armours and styles.

Each is named in both languages. `pinned` gives the immutable copy that a fight keeps.
"""

import msgspec
from django.db import models
from django.utils.translation import pgettext_lazy

from campaigns.models import Campaign
from warriors.models import labels
from warriors.rules import equipment, limits, styles
from warriors.rules.words import Words

MAX_NAME = limits.MAX_NAME


class Item(models.Model):
    """The columns that weapons, armours and styles share."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss")
    # The starting item that it was made from, if any.
    key = models.CharField(max_length=40, blank=True)
    name_en = models.CharField(max_length=MAX_NAME, blank=True)
    name_es = models.CharField(max_length=MAX_NAME, blank=True)
    notes = models.TextField(blank=True)

    class Meta:
        abstract = True
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "key"], condition=~models.Q(key=""), name="one_starting_%(class)s"
            )
        ]

    def __str__(self) -> str:
        return labels.local(self.name)

    @property
    def name(self) -> Words:
        return Words(self.name_en, self.name_es)


class Equipment(Item):
    """A weapon or an armour. A prize is for its `winner` alone, and for nobody until it has one."""

    is_prize = models.BooleanField(default=False, db_default=False)
    winner = models.ForeignKey("warriors.Warrior", models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta(Item.Meta):
        abstract = True

    def is_for(self, warrior_id: int | None) -> bool:
        return not self.is_prize or (bool(warrior_id) and self.winner_id == warrior_id)


class Weapon(Equipment):
    attack = models.SmallIntegerField(default=0)
    defence = models.SmallIntegerField(default=0)
    damage = models.CharField(max_length=80)
    initiative = models.SmallIntegerField(default=0)
    armour_points = models.PositiveSmallIntegerField(default=0)
    hands = models.PositiveSmallIntegerField(default=1)
    kind = models.CharField(max_length=12, choices=labels.WEAPON_KIND)
    # Part of its bearer, as a fang is: it needs no arm, and is never dropped or put down.
    natural = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)

    def pinned(self) -> equipment.Weapon:
        return msgspec.convert(self, equipment.Weapon, from_attributes=True)


class Armour(Equipment):
    weight = models.CharField(max_length=12, choices=labels.ARMOUR_CLASS)
    points = models.PositiveSmallIntegerField()
    dodge_penalty = models.PositiveSmallIntegerField(default=0)
    attack_penalty = models.PositiveSmallIntegerField(default=0)
    retired = models.BooleanField(default=False)

    def pinned(self) -> equipment.Armour:
        return msgspec.convert(self, equipment.Armour, from_attributes=True)


class Style(Item):
    class Status(models.TextChoices):
        SUBMITTED = "submitted", pgettext_lazy("style", "Awaiting approval")
        SENT_BACK = "sent_back", pgettext_lazy("style", "Sent back")
        ACTIVE = "active", pgettext_lazy("style", "Taught")
        RETIRED = "retired", pgettext_lazy("style", "No longer taught")

    UNAPPROVED = (Status.SUBMITTED, Status.SENT_BACK)

    description_en = models.TextField(blank=True)
    description_es = models.TextField(blank=True)
    techniques = models.JSONField(default=list)
    renamed = models.JSONField(default=dict)
    status = models.CharField(max_length=12, choices=Status, default=Status.ACTIVE)
    # The warrior whose own style it is. `notes` then has the referee's last note on it.
    founder = models.ForeignKey("Warrior", models.SET_NULL, null=True, blank=True, related_name="founded")

    @property
    def description(self) -> Words:
        return Words(self.description_en, self.description_es)

    @property
    def unapproved(self) -> bool:
        return self.status in self.UNAPPROVED

    def pinned(self) -> styles.Style:
        return styles.Style(self.key or f"style_{self.pk}", self.name, tuple(self.techniques), self.renamed)
