"""Form fields for the rules' own kinds of value."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from warriors.rules import dice


class DiceField(forms.CharField):
    """Cleans to the expression's usual spelling: ` 1D8 + 1` becomes `1d8+1`."""

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        try:
            return str(dice.parse(text)) if text else ""
        except dice.BadDice as error:
            if error.code == "malformed":
                raise forms.ValidationError(_("Write dice like 2d6+1."), code=error.code) from None
            message = _(
                "That is too much to roll: at most %(dice)d dice, of %(sides)d sides, plus %(bonus)d."
            )
            limits = {"dice": dice.MAX_DICE, "sides": dice.MAX_SIDES, "bonus": dice.MAX_BONUS}
            raise forms.ValidationError(message % limits, code=error.code) from None


def set_choices(field: forms.Field, rows: Any) -> None:
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = rows
