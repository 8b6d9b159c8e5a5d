"""The operator's forms."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.accounts.forms import PasswordForm
from campaigns.models import Campaign
from palestra.hosting.backups.models import MOST_KEPT, BackupSchedule
from palestra.operator.models import MAX_NOTE
from palestra.operator.selectors import possible_referees


class BanForm(forms.Form):
    reason = forms.CharField(label=_("Why, for the log"), max_length=MAX_NOTE)


class AppointForm(PasswordForm):
    field_order = ["person"]

    def __init__(self, *args: Any, campaign: Campaign, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["person"] = forms.ModelChoiceField(possible_referees(campaign), label=_("Member"))
        self.order_fields(self.field_order)


class ScheduleForm(forms.Form):
    hours = forms.TypedChoiceField(label=_("Take a backup"), choices=BackupSchedule.Every.choices, coerce=int)
    keep = forms.IntegerField(
        label=_("How many to keep"),
        help_text=_("Older scheduled backups are deleted after each new one. Those taken by hand never are."),
        min_value=1,
        max_value=MOST_KEPT,
    )
