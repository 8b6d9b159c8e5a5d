"""Changing a user's language and time zone."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from campaigns.accounts.time_zones import known_zones


def set_language(*, user: User, language: str) -> None:
    if language not in dict(settings.LANGUAGES):
        raise ValidationError({"language": _("Choose one of the languages offered.")})
    user.language = language
    user.save(update_fields=["language"])


def set_time_zone(*, user: User, time_zone: str) -> None:
    """Save the user's time zone. With an empty one, times follow the browser's."""
    if time_zone and time_zone not in known_zones():
        raise ValidationError({"time_zone": _("Choose one of the time zones offered.")})
    user.time_zone = time_zone
    user.save(update_fields=["time_zone"])
