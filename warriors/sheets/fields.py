"""Form fields for dice expressions and for a warrior's sex, and a typed way to set a field's queryset."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from warriors.models import labels
from warriors.sheets.typed_dice import clean_dice


class DiceField(forms.CharField):
    """Cleans to the expression's usual spelling: ` 1D8 + 1` becomes `1d8+1`."""

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        return clean_dice(text) if text else ""


def set_choices(field: forms.Field, rows: Any) -> None:
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = rows


class SexField(forms.ChoiceField):
    def __init__(self, beast: bool = False) -> None:
        choices = {"male": _("Male"), "female": _("Female")} if beast else labels.SEX
        super().__init__(
            label=_("This warrior is"),
            choices={**choices, "": _("Leave it unsaid")},
            required=False,
            widget=forms.RadioSelect,
            help_text=_("The narration and the figure follow it. No number changes."),
        )
