"""The form for asking to join a campaign."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.models import Role
from campaigns.prose.fields import ProseField


class JoinForm(forms.Form):
    role = forms.ChoiceField(
        label=_("I want to"),
        choices=[
            (Role.PLAYER.value, _("Fight, with warriors of my own")),
            (Role.SPECTATOR.value, _("Watch and talk")),
        ],
        initial=Role.PLAYER.value,
        widget=forms.RadioSelect,
    )
    message = ProseField(label=_("A word for the referee (optional)"), rows=3)
