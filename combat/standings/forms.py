"""The form for closing a season."""

from django import forms
from django.utils.translation import gettext_lazy as _

from warriors.models import MAX_NAME


class SeasonForm(forms.Form):
    number = forms.IntegerField(widget=forms.HiddenInput)
    name = forms.CharField(
        label=_("A name to remember it by"),
        help_text=_("Without one, it goes by its number."),
        max_length=MAX_NAME,
        required=False,
    )
