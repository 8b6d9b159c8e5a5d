"""The form for a new token."""

from django import forms
from django.utils.translation import gettext_lazy as _

from palestra.api.models import MAX_TOKEN_NAME


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=MAX_TOKEN_NAME, help_text=_("The program that will use it, for example.")
    )
    may_play = forms.TypedChoiceField(
        label=_("What it may do"),
        choices={
            "no": _("Read all that I can read, secrets included"),
            "yes": _("Also play, post and referee in my name"),
        },
        coerce="yes".__eq__,
        initial="no",
        widget=forms.RadioSelect,
    )
