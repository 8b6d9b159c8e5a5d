"""The filters of the list of campaigns."""

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class FilterForm(forms.Form):
    language = forms.ChoiceField(
        label=_("Language"),
        choices=[("", pgettext_lazy("language", "Any")), *settings.LANGUAGES],
        required=False,
    )
    pace = forms.ChoiceField(
        label=_("Pace"),
        choices=[
            ("", pgettext_lazy("pace", "Any")),
            ("quick", _("Within a day")),
            ("steady", _("Up to three days")),
            ("slow", _("Unhurried")),
        ],
        required=False,
    )
    places = forms.BooleanField(label=_("Wants players, and has a place"), required=False)
    challenges = forms.BooleanField(label=_("Has an open challenge"), required=False)
    alive = forms.BooleanField(label=_("Active in the last month"), required=False)
