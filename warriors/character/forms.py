"""The form for a warrior's character."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from warriors.models import Warrior, labels
from warriors.sheets.fields import SexField


class CharacterForm(forms.Form):
    sex = SexField()
    manner = forms.ChoiceField(
        label=_("How the house plays this warrior"),
        choices=labels.MANNER,
        widget=forms.RadioSelect,
        help_text=_("It applies to fights that are set up from now on."),
    )
    allows_ambush = forms.BooleanField(
        label=_("The referee may spring an ambush without asking me"),
        required=False,
        help_text=_(
            "The fight begins at once, with the kit on the sheet and with no phrase of yours in its dice."
        ),
    )

    def __init__(self, data: Mapping[str, Any] | None, warrior: Warrior, traits: tuple[str, ...]) -> None:
        super().__init__(data, initial={name: getattr(warrior, name) for name in traits})
        self.fields = {name: self.fields[name] for name in traits}
        if warrior.beast:
            self.fields["sex"] = SexField(beast=True)
