"""The league's forms."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.prose.fields import ProseField
from warriors.models import MAX_NAME
from warriors.rules.limits import MAX_EPITAPH


class SeasonForm(forms.Form):
    number = forms.IntegerField(widget=forms.HiddenInput)
    name = forms.CharField(
        label=_("A name to remember it by"),
        help_text=_("Without one, it goes by its number."),
        max_length=MAX_NAME,
        required=False,
    )


class EpitaphForm(forms.Form):
    text = ProseField(label=_("Epitaph"), rows=3)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["text"].help_text = _("The stone has room for %(most)d characters.") % {
            "most": MAX_EPITAPH
        }


class AnnulmentForm(forms.Form):
    reason = ProseField(
        label=_("Reason"), help_text=_("It is posted in the fight's thread, for all to read."), required=True
    )
