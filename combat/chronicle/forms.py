"""The form for a dead warrior's epitaph."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.prose.fields import ProseField
from warriors.rules.limits import MAX_EPITAPH


class EpitaphForm(forms.Form):
    text = ProseField(label=_("Epitaph"), rows=3)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["text"].help_text = _("The stone has room for %(most)d characters.") % {
            "most": MAX_EPITAPH
        }
