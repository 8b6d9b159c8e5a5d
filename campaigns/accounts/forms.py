"""Forms for signing in, signing up and a user's preferences."""

from collections import defaultdict
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import AddEmailForm, LoginForm, SignupForm
from allauth.account.utils import filter_users_by_email
from django import forms
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaigns.accounts.time_zones import known_zones


def _drop_placeholders(form: forms.Form) -> None:
    """Remove allauth's placeholders, which only repeat the labels."""
    for field in form.fields.values():
        field.widget.attrs.pop("placeholder", None)


class SignInForm(LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _drop_placeholders(self)
        self.fields["login"].label = _("Username or email address")


class SignUpForm(SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _drop_placeholders(self)
        self.fields["password1"].help_text = _("At least 8 characters, and nothing easy to guess.")

    def save(self, request: HttpRequest) -> Any:
        # Hashing is slow on purpose, and on SQLite a transaction keeps every other writer waiting.
        self.password_hash = make_password(self.cleaned_data["password1"])
        with transaction.atomic():
            return super().save(request)


class AddAddressForm(AddEmailForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        address: str = super().clean_email()
        if filter_users_by_email(address):
            raise get_adapter().validation_error("email_taken")
        return address

    @transaction.atomic
    def save(self, request: HttpRequest) -> Any:
        return super().save(request)


def zone_choices() -> list[tuple[str, object]]:
    regions = defaultdict(list)
    for name in sorted(known_zones()):
        region, _slash, place = name.partition("/")
        regions[region if place else "Etc"].append((name, (place or name).replace("_", " ")))
    return [("", _("The same as my browser")), *sorted(regions.items())]


class PreferencesForm(forms.Form):
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES, widget=forms.RadioSelect)
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("Every date and time is shown to you in this zone."),
        choices=zone_choices,
        required=False,
    )


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Your password, to confirm"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
