"""Forms for a referee's changes to a sheet."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.prose.fields import ProseField
from warriors.amending.services import unhurt_values
from warriors.models import MAX_NAME, Warrior, labels
from warriors.sheets.selectors.numbers import injuries_of


class ChangeReasonForm(forms.Form):
    """A reason that goes in the sheet's history."""

    reason = ProseField(
        label=_("Reason"), help_text=_("It goes in the history, for all to read."), rows=2, required=True
    )


class AmendForm(ChangeReasonForm):
    """A sheet's name and numbers.

    It also sends the values that it was shown with, so that a stale form does not undo changes to other
    fields.
    """

    name = forms.CharField(label=_("Name"), max_length=MAX_NAME, required=False, show_hidden_initial=True)

    def __init__(self, data: Mapping[str, Any] | None, warrior: Warrior) -> None:
        self.traits = unhurt_values(warrior)
        super().__init__(data, initial={"name": warrior.name, **self.traits})
        for trait in self.traits:
            self.fields[trait] = forms.IntegerField(label=labels.TRAIT[trait], show_hidden_initial=True)

    def numbers(self) -> list[forms.BoundField]:
        return [self[trait] for trait in self.traits]

    @property
    def amendment(self) -> dict[str, Any]:
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        values = {trait: changed[trait] for trait in self.traits if trait in changed}
        return {"values": values, "name": changed.get("name"), "reason": self.cleaned_data["reason"]}


class HealForm(ChangeReasonForm):
    injury = forms.TypedChoiceField(label=_("Injury to heal"), coerce=int, widget=forms.RadioSelect)

    def __init__(self, data: Mapping[str, Any] | None, warrior: Warrior) -> None:
        super().__init__(data, auto_id="heal-%s")
        self.injuries = injuries_of(warrior)
        injury = self.fields["injury"]
        assert isinstance(injury, forms.ChoiceField)
        injury.choices = [(one.pk, str(one)) for one in self.injuries]
        self.order_fields(["injury"])
