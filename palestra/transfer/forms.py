"""The form that takes a campaign's file."""

from django import forms
from django.utils.translation import gettext_lazy as _


class ImportForm(forms.Form):
    file = forms.FileField(label=_("The campaign's file"), help_text=_("Its name ends in “.palestra”."))
