"""The log of what operators do. No page changes it."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign

MAX_NOTE = 300
USER = settings.AUTH_USER_MODEL


class Act(models.TextChoices):
    ADD_USER = "add_user", _("Made an account")
    ADD_OPERATOR = "add_operator", _("Made an operator")
    REMOVE_OPERATOR = "remove_operator", _("Removed an operator")
    BAN = "ban", _("Banned a user")
    UNBAN = "unban", _("Lifted a ban")
    RESET_LINK = "reset_link", _("Made a password-reset link")
    APPOINT = "appoint", _("Appointed a referee")
    HIDE = "hide", _("Hid a post, a picture or a lore page")
    DISMISS = "dismiss", _("Closed a report")
    BACK_UP = "back_up", _("Asked for a backup")
    DOWNLOAD = "download", _("Downloaded a backup")
    DELETE_BACKUP = "delete_backup", _("Deleted a backup")
    SCHEDULE = "schedule", _("Changed the schedule of backups")
    TEST_MAIL = "test_mail", _("Asked for a test mail")
    WRONG_PASSWORD = "wrong_password", _("Gave a wrong password")


class LogEntry(models.Model):
    operator = models.ForeignKey(USER, models.SET_NULL, null=True, blank=True, related_name="+")
    by_command = models.BooleanField(default=False)
    # An `Act`. They are not its `choices`, so that a new one needs no migration.
    act = models.CharField(max_length=20)
    person = models.ForeignKey(USER, models.SET_NULL, null=True, blank=True, related_name="+")
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, blank=True, related_name="+")
    note = models.CharField(max_length=MAX_NOTE, blank=True)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(Act(self.act).label)
