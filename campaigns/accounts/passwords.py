"""The upper limit on a new password."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_PASSWORD = 256


class MaximumLengthValidator:
    def validate(self, password: str, user: object = None) -> None:
        if len(password) > MAX_PASSWORD:
            raise ValidationError(self.get_help_text(), code="password_too_long")

    def get_help_text(self) -> str:
        return _("Your password can have at most %(limit)d characters.") % {"limit": MAX_PASSWORD}
