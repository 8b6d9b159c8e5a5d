"""Models for deadlines, fight clocks and absences. An allowance of 0 hours means no deadline."""

from datetime import datetime
from typing import Any

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign
from campaigns.sql.rows import row_where

MAX_HOURS = 720
MAX_MISSES = 5

ACT, ALLOW, TELL = "act", "allow", "tell"
_TELL = {TELL: _("Only tell the referees")}


def _up_to(most: int, label: Any, default: int) -> "models.PositiveSmallIntegerField[int, int]":
    return models.PositiveSmallIntegerField(label, default=default, validators=[MaxValueValidator(most)])


def _on_expiry(label: Any, choices: dict[str, Any]) -> "models.CharField[str, str]":
    return models.CharField(label, max_length=8, choices=choices | _TELL, default=ACT)


class Deadlines(models.Model):
    """A campaign's time limits, and what happens when each expires.

    A campaign with no row has the defaults.
    """

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    turn_hours = _up_to(MAX_HOURS, _("Hours for a player's choice"), default=48)
    on_turn = _on_expiry(_("When a player's time runs out"), {ACT: _("Take the default choice")})
    misses = _up_to(MAX_MISSES, _("Misses running that forfeit the fight"), default=2)
    challenge_hours = _up_to(MAX_HOURS, _("Hours to answer a challenge"), default=168)
    on_challenge = _on_expiry(_("A challenge that nobody answers"), {ACT: _("Let it lapse")})
    referee_hours = _up_to(MAX_HOURS, _("Hours for a referee"), default=72)
    on_ruling = _on_expiry(_("A ruling that nobody gives"), {ACT: _("Apply the suggestion")})
    on_proposal = _on_expiry(
        _("A complex action that nobody rules on"), {ACT: _("Refuse it"), ALLOW: _("Apply the suggestion")}
    )
    on_close = _on_expiry(_("A fight that nobody closes"), {ACT: _("Close it")})
    on_dispute = _on_expiry(_("A dispute that nobody settles"), {ACT: _("Let the post stand")})
    on_approval = _on_expiry(_("A fight that nobody approves"), {ACT: _("Call it off"), ALLOW: _("Begin it")})

    def __str__(self) -> str:
        return f"Deadlines of campaign {self.campaign_id}"

    @classmethod
    def of(cls, campaign: Campaign) -> "Deadlines":
        """The campaign's deadlines, or unsaved defaults if it has set none."""
        return row_where(cls, "campaign_id", campaign.pk) or cls(campaign=campaign)


class Timed(models.Model):
    """A fight's clock columns. `combat.deadlines.clock` keeps them in step with what the fight waits for."""

    # With none, the campaign's.
    turn_hours = models.PositiveSmallIntegerField(null=True, blank=True)
    due = models.DateTimeField(null=True, blank=True, db_index=True)
    # Empty once the reminder has gone.
    remind_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # It ran out, and the campaign only wanted its referees told.
    overdue = models.BooleanField(default=False)
    # The wait being timed, its allowance, and when its time began to run: in the future, during an absence.
    clock_key = models.CharField(max_length=60, blank=True)
    clock_hours = models.PositiveSmallIntegerField(default=0)
    clock_since = models.DateTimeField(null=True, blank=True)
    # By key, the seconds left to each wait that was interrupted, and whether it has been topped up.
    clock_bank = models.JSONField(default=dict)

    class Meta:
        abstract = True

    @property
    def away_until(self) -> datetime | None:
        return self.clock_since if self.clock_since and self.clock_since > timezone.now() else None


class Absence(models.Model):
    """A period during which a player's clocks do not run."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="absences")
    since = models.DateTimeField()
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.user} is away until {self.until}"


class Rhythm(models.Model):
    """A single row with the seconds between the latest sweeps, to tell an outage from a slow schedule."""

    gaps = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Sweeps {self.gaps} seconds apart"
