"""A form field for dice expressions, and a typed way to set a field's queryset."""

from typing import Any

from django import forms

from warriors.sheets.typed_dice import clean_dice


class DiceField(forms.CharField):
    """Cleans to the expression's usual spelling: ` 1D8 + 1` becomes `1d8+1`."""

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        return clean_dice(text) if text else ""


def set_choices(field: forms.Field, rows: Any) -> None:
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = rows
