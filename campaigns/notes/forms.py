"""The form for a note."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.prose.fields import ProseField


class PrivateNoteForm(forms.Form):
    text = ProseField(
        label=_("Notes"), rows=12, help_text=_("This browser keeps what you type until you save it.")
    )
