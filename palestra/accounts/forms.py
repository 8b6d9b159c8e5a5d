"""The password check before an account is deleted."""

from django import forms
from django.utils.translation import gettext_lazy


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=gettext_lazy("Your password, to confirm"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
