"""The allauth adapter. Usernames that differ only in case are the same name, in any alphabet."""

import logging
import re
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from campaigns.accounts.time_zones import browser_zone

MAX_NAME = 30
SITE_NAME = "Palestra"

logger = logging.getLogger(__name__)


def users_named(username: str) -> QuerySet[User]:
    """Return the users with that name, in any case."""
    # SQLite, and PostgreSQL in some locales, fold only ASCII, and would take Íñigo and íñigo for two people.
    letters = "".join(map(_any_case_pattern, User.normalize_username(username).replace("\0", " ")))
    return User.objects.filter(username__regex=f"^{letters}$")


def _any_case_pattern(letter: str) -> str:
    capital = letter.upper()
    # At the end of a word, a capital sigma has a second small form.
    forms = {letter, letter.lower(), capital, capital.lower(), f"a{capital}".lower()[1:]}
    return f"({'|'.join(re.escape(form) for form in sorted(forms) if len(form) == 1)})"


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = User.normalize_username(username)
        # No @, because one field takes a name or an address at sign-in.
        if not re.fullmatch(rf"[\w.+-]{{1,{MAX_NAME}}}", username):
            message = _(
                "Use up to %(limit)d letters, digits, full stops, hyphens or underscores, with no spaces."
            )
            raise ValidationError(message % {"limit": MAX_NAME}, code="invalid")
        if not shallow and users_named(username).exists():
            raise self.validation_error("username_taken")
        return str(super().clean_username(username, shallow=True))

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        typed = credentials.get("username") or ""
        if 0 < len(typed) <= 2 * MAX_NAME and (user := users_named(typed).first()):
            credentials["username"] = user.username
        return super().authenticate(request, **credentials)

    def new_user(self, request: HttpRequest) -> User:
        return User(language=get_language() or "", time_zone=browser_zone(request) if request else "")

    def format_email_subject(self, subject: str) -> str:
        return f"[{SITE_NAME}] {subject}"

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError:
            # A mail server that is down must not stop anyone from signing up.
            logger.exception("Could not send the mail %s", template_prefix)
