"""The allauth adapter. Usernames that differ only in case are the same name, in any alphabet."""

import re
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib.sites.shortcuts import get_current_site
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaigns.accounts.letters import follow_letter, queue_letter, site_sends_mail
from campaigns.accounts.models import User, name_key
from campaigns.accounts.time_zones import browser_zone

MAX_NAME = 30
SITE_NAME = "Palestra"


def users_named(username: str) -> QuerySet[User]:
    """Return the users with that name, in any case."""
    return User.objects.filter(name_key=name_key(username.replace("\0", " ")))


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

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        user.username, user.email = form.cleaned_data["username"], form.cleaned_data["email"]
        user.password = form.password_hash
        if commit:
            user.save()
        return user

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Leave the mail to the worker. With no mail server there is nothing to wait for, so print it now."""
        if not site_sends_mail():
            super().send_mail(template_prefix, email, context)
            return
        context = {"email": email, "current_site": get_current_site(self.request), **context}
        message = self.render_mail(template_prefix, email, context)
        letter = queue_letter(template=template_prefix, message=message, user=context.get("user"))
        follow_letter(self.request, letter)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        message_context: dict[str, Any] | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        message_context = {**(message_context or {}), "sends_mail": site_sends_mail()}
        super().add_message(request, level, message_template, message_context, *args, **kwargs)
