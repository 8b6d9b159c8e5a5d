"""Models for campaigns, their members, invitations and join requests."""

import secrets
from typing import Any

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaigns.rules.house_rules import HouseRules

MAX_CAMPAIGN_NAME = 80
MAX_PITCH = 200
MAX_PLAYERS = 500
# The most living warriors, and the most rerolls, that a campaign may allow each player.
MAX_ALLOWANCE = 100


def default_house_rules() -> Any:
    return msgspec.to_builtins(HouseRules())


def default_automatic_rulings() -> list[str]:
    return ["initiative_tie", "fumble", "minor_advantage", "defence_advantage"]


class Campaign(models.Model):
    name = models.CharField(_("Name"), max_length=MAX_CAMPAIGN_NAME)
    description = models.TextField(_("Description"), blank=True)
    public = models.BooleanField(default=True)
    archived = models.BooleanField(default=False)
    # One player's own campaign for practice duels. It has no referee, and is in no list.
    practice = models.BooleanField(default=False)
    # The site's one open arena. It has no referee either, and any number of players.
    arena = models.BooleanField(default=False, db_default=False)
    house_rules = models.JSONField(default=default_house_rules)
    automatic_rulings = models.JSONField(default=default_automatic_rulings)
    fights_need_approval = models.BooleanField(default=False)
    players_open_scenes = models.BooleanField(default=False, db_default=False)
    forbids_tokens = models.BooleanField(default=False, db_default=False)
    max_living_warriors = models.PositiveSmallIntegerField(default=3)
    max_rerolls = models.PositiveSmallIntegerField(default=2)
    # What the list of campaigns says of it. With no `max_players`, there is always room.
    pitch = models.CharField(max_length=MAX_PITCH, blank=True, default="", db_default="")
    language = models.CharField(max_length=8, blank=True, default="", db_default="")
    wants_players = models.BooleanField(default=False, db_default=False)
    max_players = models.PositiveSmallIntegerField(null=True, blank=True)
    admits_players = models.BooleanField(default=False, db_default=False)
    approves_rolled = models.BooleanField(default=False, db_default=False)
    # Its referees are shown the first steps until all are done, or one of them hides the list.
    shows_checklist = models.BooleanField(default=False, db_default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["arena"], condition=models.Q(arena=True), name="one_arena")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("arena") if self.arena else reverse("campaign", args=[self.pk])

    @property
    def rules_itself(self) -> bool:
        """Whether it has no referee, so that the house gives every ruling and closes every fight."""
        return self.practice or self.arena

    @property
    def remarks(self) -> Any:
        """The manager of its talk's posts, private ones too."""
        return self.scenes.get_or_create(is_talk=True)[0].posts

    @property
    def rules(self) -> HouseRules:
        return msgspec.convert(self.house_rules, HouseRules)


class Role(models.TextChoices):
    REFEREE = "referee", _("Referee")
    PLAYER = "player", _("Player")
    SPECTATOR = "spectator", _("Spectator")


class Member(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=12, choices=Role)
    joined = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} in {self.campaign}"


class Removal(models.Model):
    """A referee removed this user, who is therefore never admitted again without one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="removals")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_removal")]

    def __str__(self) -> str:
        return f"{self.user} was removed from {self.campaign}"


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Invitation(models.Model):
    """A link that admits anyone who has it, any number of times, until it is revoked."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    role = models.CharField(max_length=12, choices=Role)
    revoked = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Invitation to {self.campaign} as {self.role}"

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.token])


class JoinRequest(models.Model):
    """A user's request to join a campaign. It is deleted once answered."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="join_requests")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="join_requests")
    role = models.CharField(max_length=12, choices=Role, default=Role.PLAYER)
    message = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_join_request")]

    def __str__(self) -> str:
        return f"{self.user} asks to join {self.campaign}"
