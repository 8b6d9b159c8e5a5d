"""Forms for transferring and retiring a warrior."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.prose.fields import ProseField
from warriors.models import Warrior
from warriors.sheets.selectors.rosters import players


class HistoryNoteForm(forms.Form):
    """An optional note for the sheet's history."""

    note = ProseField(label=_("A note for the sheet's history"), rows=2)


class TransferForm(HistoryNoteForm):
    owner: forms.ModelChoiceField = forms.ModelChoiceField(
        None, label=_("Player"), required=False, empty_label=_("Nobody, until someone claims the warrior")
    )
    field_order = ["owner", "note"]

    def __init__(self, data: Mapping[str, Any] | None = None, *, warrior: Warrior) -> None:
        super().__init__(data, initial={"owner": warrior.owner_id})
        field = self.fields["owner"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = players(warrior.campaign)
