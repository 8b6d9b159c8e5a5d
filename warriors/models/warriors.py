"""Models for warriors, their injuries, studies and claim links.

A warrior's row has his numbers without injuries, which are subtracted when he is read.
"""

from typing import Any

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext, pgettext_lazy

from campaigns.models import Campaign, new_token
from warriors.models import labels
from warriors.models.causes import Caused
from warriors.models.items import MAX_NAME, Armour, Style, Weapon
from warriors.rules import body
from warriors.rules.folding import fold


class Warrior(models.Model):
    class Origin(models.TextChoices):
        ROLLED = "rolled", pgettext_lazy("warrior", "Rolled here")
        TYPED = "typed", pgettext_lazy("warrior", "Typed in")
        READY_MADE = "ready_made", pgettext_lazy("warrior", "Ready-made")
        IMPORTED = "imported", pgettext_lazy("warrior", "Imported")
        ARENA = "arena", pgettext_lazy("warrior", "From the arena")

    class Status(models.TextChoices):
        DRAFT = "draft", pgettext_lazy("warrior", "Draft")
        SUBMITTED = "submitted", pgettext_lazy("warrior", "Awaiting approval")
        ACTIVE = "active", pgettext_lazy("warrior", "Active")
        RETIRED = "retired", pgettext_lazy("warrior", "Retired")
        DEAD = "dead", pgettext_lazy("warrior", "Fallen")
        DISCARDED = "discarded", pgettext_lazy("warrior", "Discarded")

    UNAPPROVED = (Status.DRAFT, Status.SUBMITTED)
    LIVING = (*UNAPPROVED, Status.ACTIVE)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="warriors")
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="warriors"
    )
    # The referee's own warrior or beast. It has no owner, and is not waiting for one.
    house = models.BooleanField(default=False)
    # These two change only how he is drawn and worded.
    beast = models.BooleanField(default=False)
    sex = models.CharField(max_length=6, choices=labels.SEX, blank=True)
    # How the house plays him, if he is the house's.
    manner = models.CharField(max_length=12, choices=labels.MANNER, default="plain")
    # His player lets a referee start an ambush on him without asking.
    allows_ambush = models.BooleanField(default=False)
    name = models.CharField(max_length=MAX_NAME, blank=True)
    # Folding can lengthen a name, so this has no limit of its own.
    search_name = models.TextField(blank=True, editable=False)
    description = models.TextField(blank=True)
    portrait = models.FileField(upload_to="portraits", blank=True)
    # The number of the face that is drawn if there is no portrait. With none, the id.
    face = models.PositiveBigIntegerField(null=True, blank=True)
    epitaph = models.TextField(blank=True)
    origin = models.CharField(max_length=12, choices=Origin)
    status = models.CharField(max_length=12, choices=Status, default=Status.DRAFT)
    characteristics = models.JSONField()
    # Attack and Defence less their two characteristics, so that a change in those carries through.
    attack_training = models.SmallIntegerField()
    defence_training = models.SmallIntegerField()
    main = models.ForeignKey(Weapon, models.RESTRICT, null=True, blank=True, related_name="+")
    off = models.ForeignKey(Weapon, models.RESTRICT, null=True, blank=True, related_name="+")
    armour = models.ForeignKey(Armour, models.RESTRICT, null=True, blank=True, related_name="+")
    # By martial skill, what is added to its starting value: training points, and everything else.
    skill_points = models.JSONField(default=dict, blank=True)
    skill_gains = models.JSONField(default=dict, blank=True)
    # He came with finished skills, and so has no training points.
    came_trained = models.BooleanField(default=False)
    styles = models.ManyToManyField(Style, blank=True, related_name="adepts")
    engaged = models.BooleanField(default=False)
    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    kills = models.PositiveIntegerField(default=0)
    weeks = models.PositiveIntegerField(default=0)
    weeks_spent = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name or gettext("Nameless warrior")

    def save(self, **options: Any) -> None:
        self.search_name = fold(self.name)
        if "name" in (options.get("update_fields") or ()):
            options["update_fields"] = [*options["update_fields"], "search_name"]
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("warrior", args=[self.pk])

    @property
    def transferable(self) -> bool:
        return not (self.house or self.unapproved or self.status == self.Status.DISCARDED)

    @property
    def unclaimed(self) -> bool:
        return self.transferable and not self.owner_id

    @property
    def living(self) -> bool:
        return self.status in self.LIVING

    @property
    def unapproved(self) -> bool:
        return self.status in self.UNAPPROVED

    @property
    def weeks_left(self) -> int:
        return self.weeks - self.weeks_spent

    @property
    def untried(self) -> bool:
        """Whether he was rolled and has yet to fight, so that giving him up amounts to rolling again."""
        return self.origin == self.Origin.ROLLED and not (self.wins or self.losses or self.draws)


class Claim(models.Model):
    """A link that hands an unclaimed warrior to whoever first uses it. Revoking or using it deletes it."""

    warrior = models.OneToOneField(Warrior, models.CASCADE, related_name="claim")
    token = models.CharField(max_length=32, unique=True, default=new_token)

    def __str__(self) -> str:
        return f"Claim on {self.warrior}"

    def get_absolute_url(self) -> str:
        return reverse("claim", args=[self.token])


class Injury(Caused):
    warrior = models.ForeignKey(Warrior, models.CASCADE, related_name="injuries")
    name = models.TextField(blank=True)
    location = models.CharField(max_length=12, choices=labels.LOCATION)
    kind = models.CharField(max_length=12, choices=labels.INJURY)
    characteristic = models.CharField(max_length=3, choices=labels.CHARACTERISTIC, blank=True)
    points = models.PositiveSmallIntegerField(default=0)
    # Weeks still to go: 0 once it has mended, and null if it never will.
    weeks = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return labels.injury(self.name, self.kind, self.location, self.warrior.beast)

    def pinned(self) -> body.Injury:
        fields = {name: getattr(self, name) for name in body.Injury.__struct_fields__}
        return msgspec.convert(fields | {"characteristic": self.characteristic or None}, body.Injury)


class Study(models.Model):
    """A style that a warrior is still learning. With no `master`, he is `alone` or the referee finds one."""

    class Status(models.TextChoices):
        ASKED = "asked"
        AGREED = "agreed"
        REFUSED = "refused"

    warrior = models.ForeignKey(Warrior, models.CASCADE, related_name="studies")
    style = models.ForeignKey(Style, models.CASCADE, related_name="studies")
    master = models.ForeignKey(Warrior, models.CASCADE, null=True, blank=True, related_name="pupils")
    alone = models.BooleanField(default=False)
    status = models.CharField(max_length=12, choices=Status, default=Status.ASKED)
    lessons = models.PositiveSmallIntegerField(default=0)
    # The week of his life, counted from 1, in which he last rolled.
    last_week = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["warrior", "style", "alone"], name="one_study")]

    def __str__(self) -> str:
        return f"{self.warrior}: {self.style}"

    @property
    def stands(self) -> bool:
        """Whether a living master has agreed to teach it, or has yet to answer."""
        present = self.master is None or self.master.status == Warrior.Status.ACTIVE
        return not self.alone and self.status != self.Status.REFUSED and present
