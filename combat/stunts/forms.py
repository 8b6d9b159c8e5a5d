"""Forms for a stunt and for a place."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from combat.models.stunts import MAX_DESCRIPTION, Place, Stunt
from combat.narration.terms import ON_HIT
from warriors.armoury.forms import NameField
from warriors.models import MAX_NAME, labels
from warriors.rules.places import PLACE_LIMITS
from warriors.rules.stunts import STUNT_LIMITS


class TermField(forms.IntegerField):
    """A number that may be left empty for 0, or typed with the minus sign that the pages show."""

    def __init__(self, key: str, label: Any, help_text: Any = "") -> None:
        least, most = (STUNT_LIMITS | PLACE_LIMITS)[key]
        super().__init__(label=label, min_value=least, max_value=most, required=False, help_text=help_text)

    def to_python(self, value: Any) -> int:
        return super().to_python(value.replace("−", "-") if isinstance(value, str) else value) or 0


class EntryForm(forms.Form):
    name_es = NameField(label=_("Name in Spanish"), max_length=MAX_NAME, required=False)
    name_en = NameField(label=_("Name in English"), max_length=MAX_NAME, required=False)
    description_es = NameField(label=_("A line in Spanish"), max_length=MAX_DESCRIPTION, required=False)
    description_en = NameField(label=_("A line in English"), max_length=MAX_DESCRIPTION, required=False)

    def __init__(self, data: Mapping[str, Any] | None, entry: Stunt | Place) -> None:
        super().__init__(data, initial={key: getattr(entry, key) for key in self.base_fields})

    def numbers(self) -> list[forms.BoundField]:
        return [field for field in self if isinstance(field.field, TermField)]

    def others(self) -> list[forms.BoundField]:
        shown = {*EntryForm.base_fields, *(field.name for field in self.numbers())}
        return [field for field in self if field.name not in shown]


class StuntForm(EntryForm):
    modifier = TermField("modifier", _("To the attack"))
    reaction = TermField("reaction", _("To the foe's reaction"))
    guard = TermField("guard", _("To one's own guard"), _("Until the next turn, hit or miss."))
    damage = TermField("damage", _("To the damage"), _("Before armour."))
    aim = forms.ChoiceField(
        label=_("It lands on"), choices={"": _("wherever it lands"), **labels.LOCATION}, required=False
    )
    on_hit = forms.MultipleChoiceField(
        label=_("If it reaches the body, it"),
        choices=ON_HIT,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    ignore_armour = forms.BooleanField(label=_("It ignores worn armour"), required=False)
    harmless = forms.BooleanField(label=_("Its effects take the place of damage"), required=False)


class PlaceForm(EntryForm):
    attacks = TermField("attacks", _("To attacks"))
    dodges = TermField("dodges", _("To dodges"))
    parries = TermField("parries", _("To parries"))
    fatigue = TermField("fatigue", _("More FP lost a round"))
