"""Forms for a campaign's deadlines and for an absence."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from combat.deadlines.services.absences import LONGEST_ABSENCE
from combat.models.deadlines import MAX_HOURS, MAX_MISSES, Deadlines


def _hours(label: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=0, max_value=MAX_HOURS, help_text=_("0 for no deadline.")
    )


class DeadlinesForm(forms.ModelForm):
    turn_hours = _hours(_("Hours for a player's choice"))
    challenge_hours = _hours(_("Hours to answer a challenge"))
    referee_hours = _hours(_("Hours for a referee"))
    misses = forms.IntegerField(
        label=_("Misses running that forfeit the fight"),
        min_value=0,
        max_value=MAX_MISSES,
        help_text=_("A forfeit does the warrior no harm. With 0 he fights on to the end, and may die."),
    )

    class Meta:
        model = Deadlines
        fields = [
            "turn_hours",
            "on_turn",
            "misses",
            "challenge_hours",
            "on_challenge",
            "referee_hours",
            "on_ruling",
            "on_proposal",
            "on_close",
            "on_dispute",
            "on_approval",
        ]


class AbsenceForm(forms.Form):
    days = forms.IntegerField(label=_("Days away, from now"), min_value=1, max_value=LONGEST_ABSENCE)
