"""The form for one fight's hours per turn."""

from django import forms
from django.utils.translation import gettext_lazy as _

from combat.models.deadlines import MAX_HOURS


class PaceForm(forms.Form):
    turn_hours = forms.IntegerField(
        label=_("Hours for a player's choice"),
        required=False,
        min_value=0,
        max_value=MAX_HOURS,
        help_text=_("Leave it empty to follow the campaign, or put 0 for no deadline."),
    )
