"""The form that reports something."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from palestra.reports.models import MAX_REASON


class ReportForm(forms.Form):
    reason = forms.CharField(
        label=_("What is wrong with it?"), max_length=MAX_REASON, widget=forms.Textarea({"rows": 3})
    )
    to_operator = forms.BooleanField(
        label=_("Send it to whoever runs this site, and not to the referees"), required=False
    )

    def __init__(self, *args: Any, has_choice: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        if not has_choice:
            del self.fields["to_operator"]
