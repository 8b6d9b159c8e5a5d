"""The user, and the letters about his account that wait for the worker."""

import unicodedata
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext

# Nobody can sign up with a name that has this.
PLACEHOLDER_MARK = " #"


def name_key(username: str) -> str:
    """Return what a name has in common with itself in any other case.

    It is worked out here because SQLite, and PostgreSQL in some locales, fold only ASCII.
    """
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", username).casefold())


class NameKeyField(models.TextField):
    """Follows the username whenever the row is written."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        setattr(model_instance, self.attname, key := name_key(model_instance.username))
        return key


class User(AbstractUser):
    name_key = NameKeyField(blank=True, editable=False)
    language = models.CharField(max_length=8, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)

    # No column: the API sets it on the user whom it passes to the services, which mark his posts.
    by_token = False

    class Meta(AbstractUser.Meta):  # type: ignore[name-defined, misc]
        # A migration gives allauth's table of addresses the same rule.
        constraints = [
            models.UniqueConstraint(fields=["name_key"], name="one_user_a_name"),
            models.UniqueConstraint(
                Lower("email"), condition=~models.Q(email=""), name="one_user_an_address"
            ),
        ]

    def __str__(self) -> str:
        if self.is_placeholder:
            return gettext("%(name)s (not here yet)") % {"name": self.bare_name}
        return self.username

    def save(self, **options: Any) -> None:
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = [*options["update_fields"], "name_key"]
        super().save(**options)

    @property
    def is_placeholder(self) -> bool:
        """Whether this account stands in for a person whose campaign was moved here.

        Nobody can sign in to it.
        """
        return PLACEHOLDER_MARK in self.username

    @property
    def bare_name(self) -> str:
        """A placeholder's name on the other site, or else the username."""
        return self.username.partition(PLACEHOLDER_MARK)[0]


class Letter(models.Model):
    """A queued confirmation or password-reset email.

    Its text has a secret link, so it is erased once sent.
    """

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"

    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="letters")
    template = models.CharField(max_length=100)
    address = models.TextField()
    subject = models.TextField()
    body = models.TextField()
    created = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    # A worker claims the row by moving this later.
    due = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Letter {self.pk}"
