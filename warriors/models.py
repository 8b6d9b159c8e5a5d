"""A warrior's row holds what he would be unhurt. Injuries are taken off when he is read."""

from typing import Any

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext, pgettext_lazy

from campaigns.models import Campaign, new_token
from warriors import labels
from warriors.rules import body, equipment, limits, styles
from warriors.rules.folding import fold
from warriors.rules.words import Words

MAX_NAME = limits.MAX_NAME


class Item(models.Model):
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


class Weapon(Item):
    attack = models.SmallIntegerField(default=0)
    defence = models.SmallIntegerField(default=0)
    damage = models.CharField(max_length=80)
    initiative = models.SmallIntegerField(default=0)
    armour_points = models.PositiveSmallIntegerField(default=0)
    hands = models.PositiveSmallIntegerField(default=1)
    kind = models.CharField(max_length=12, choices=labels.WEAPON_KIND)
    retired = models.BooleanField(default=False)

    def pinned(self) -> equipment.Weapon:
        return msgspec.convert(self, equipment.Weapon, from_attributes=True)


class Armour(Item):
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
    # The warrior whose own style it is. `notes` then holds the referee's last word on it.
    founder = models.ForeignKey("Warrior", models.SET_NULL, null=True, blank=True, related_name="founded")

    @property
    def description(self) -> Words:
        return Words(self.description_en, self.description_es)

    @property
    def unapproved(self) -> bool:
        return self.status in self.UNAPPROVED

    def pinned(self) -> styles.Style:
        return styles.Style(self.key or f"style_{self.pk}", self.name, tuple(self.techniques), self.renamed)


class Warrior(models.Model):
    class Origin(models.TextChoices):
        ROLLED = "rolled", pgettext_lazy("warrior", "Rolled here")
        TYPED = "typed", pgettext_lazy("warrior", "Typed in")
        READY_MADE = "ready_made", pgettext_lazy("warrior", "Ready-made")
        IMPORTED = "imported", pgettext_lazy("warrior", "Imported")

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
    name = models.CharField(max_length=MAX_NAME, blank=True)
    # Folding can lengthen a name, so this has no limit of its own.
    search_name = models.TextField(blank=True, editable=False)
    description = models.TextField(blank=True)
    portrait = models.FileField(upload_to="portraits", blank=True)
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
        return f"/warriors/{self.pk}/"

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
        """Rolled, and yet to fight: giving him up amounts to rolling again."""
        return self.origin == self.Origin.ROLLED and not (self.wins or self.losses or self.draws)


class Claim(models.Model):
    """A link that hands an unclaimed warrior to whoever first uses it. Revoking or using it deletes it."""

    warrior = models.OneToOneField(Warrior, models.CASCADE, related_name="claim")
    token = models.CharField(max_length=32, unique=True, default=new_token)

    def __str__(self) -> str:
        return f"Claim on {self.warrior}"

    def get_absolute_url(self) -> str:
        return reverse("claim", args=[self.token])


class Injury(models.Model):
    warrior = models.ForeignKey(Warrior, models.CASCADE, related_name="injuries")
    name = models.TextField(blank=True)
    location = models.CharField(max_length=12, choices=labels.LOCATION)
    kind = models.CharField(max_length=12, choices=labels.INJURY)
    characteristic = models.CharField(max_length=3, choices=labels.CHARACTERISTIC, blank=True)
    points = models.PositiveSmallIntegerField(default=0)
    # Weeks still to go: 0 once it has mended, and null if it never will.
    weeks = models.PositiveSmallIntegerField(null=True, blank=True)
    cause = models.CharField(max_length=200, blank=True)
    # The address of the post that dealt it.
    source = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return labels.injury(self.name, self.kind, self.location)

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


class Change(models.Model):
    """One line of a sheet's history. `data` holds facts, which `warriors.timeline` puts into words."""

    class Kind(models.TextChoices):
        ROLLED = "rolled"
        TYPED = "typed"
        READY_MADE = "ready_made"
        EQUIPPED = "equipped"
        PUT_DOWN = "put_down"
        SUBMITTED = "submitted"
        APPROVED = "approved"
        SENT_BACK = "sent_back"
        DISCARDED = "discarded"
        RETIRED = "retired"
        FOUGHT = "fought"
        EXPERIENCE = "experience"
        INJURED = "injured"
        MENDED = "mended"
        RESTED = "rested"
        DIED = "died"
        AMENDED = "amended"
        HEALED = "healed"
        ANNULLED = "annulled"
        IMPORTED = "imported"
        CLAIMED = "claimed"
        TRANSFERRED = "transferred"
        POINTS = "points"
        BROUGHT = "brought"
        TRAINED = "trained"
        ASKED = "asked"
        ANSWERED = "answered"
        STUDIED = "studied"
        PROPOSED = "proposed"
        JUDGED = "judged"

    MARTIAL = (
        Kind.POINTS,
        Kind.BROUGHT,
        Kind.TRAINED,
        Kind.ASKED,
        Kind.ANSWERED,
        Kind.STUDIED,
        Kind.PROPOSED,
        Kind.JUDGED,
    )

    warrior = models.ForeignKey(Warrior, models.CASCADE, related_name="history")
    kind = models.CharField(max_length=20, choices=Kind)
    data = models.JSONField(default=dict)
    # The address of the fight that brought it about. Without one, the cause is `actor`'s own act.
    cause = models.CharField(max_length=200, blank=True)
    # The address of the post, in that fight, that has its roll or ruling.
    source = models.CharField(max_length=200, blank=True)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    note = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.warrior}: {self.kind}"
