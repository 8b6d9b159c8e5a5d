"""Models for rolls outside a fight's rules: a post's dice, and the checks that a referee asks for."""

from django.db import models

from campaigns.models import ScenePost
from campaigns.threads.dice import MAX_LABEL
from warriors.models.items import MAX_NAME
from warriors.models.warriors import Warrior


class PostRoll(models.Model):
    """Dice that were typed in a post, and how they fell. No edit of the post touches this row."""

    label = models.CharField(max_length=MAX_LABEL, blank=True)
    expression = models.CharField(max_length=120)
    # Negative for a die that is subtracted.
    faces = models.JSONField()
    total = models.IntegerField()
    # Only the referees see how they fell.
    secret = models.BooleanField(default=False)
    # If they were in a secret part, the ids of the users whom it named.
    readers = models.JSONField(null=True, blank=True)

    class Meta:
        abstract = True
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.expression} = {self.total}"


class SceneRoll(PostRoll):
    post = models.ForeignKey(ScenePost, models.CASCADE, related_name="rolls")


class Attempt(models.Model):
    """One roll of the check that a post asks for. With no `warrior`, it is a character's, called `name`."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        ROLLED = "rolled"
        CANCELLED = "cancelled"

    post = models.ForeignKey(ScenePost, models.CASCADE, related_name="attempts")
    label = models.CharField(max_length=MAX_LABEL, blank=True)
    warrior = models.ForeignKey(Warrior, models.CASCADE, null=True, blank=True, related_name="attempts")
    name = models.CharField(max_length=MAX_NAME, blank=True)
    # Each of the post's other attempts is compared with this one.
    opposes = models.BooleanField(default=False)
    # The fields of `warriors.rules.checks.Asked`.
    trait = models.CharField(max_length=20)
    times = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    modifier = models.SmallIntegerField()

    status = models.CharField(max_length=12, choices=Status, default=Status.WAITING)
    by_referee = models.BooleanField(default=False)
    secret = models.BooleanField(default=False)
    # The result as it was worked out then, so that no later change to the sheet or the rules alters it.
    terms = models.JSONField(default=list, blank=True)
    skill = models.PositiveSmallIntegerField(default=0)
    special_range = models.CharField(max_length=20, blank=True)
    face = models.PositiveSmallIntegerField(default=0)
    grade = models.CharField(max_length=12, blank=True)

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["warrior"], condition=models.Q(status="waiting"), name="checks_waiting")
        ]

    def __str__(self) -> str:
        return str(self.warrior or self.name or "…")
