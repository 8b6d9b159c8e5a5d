"""Forms for a weapon or an armour."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.prose.fields import ProseField
from warriors.models import Armour, Weapon, labels
from warriors.rules.limits import ITEM_LIMITS, MAX_NAME, MAX_NOTES
from warriors.sheets.fields import DiceField
from warriors.tables import cells
from warriors.tables.problems import BadCell
from warriors.tables.text import tidy


class NameField(forms.CharField):
    """An item's name, cleaned to one line as an import would read it."""

    def to_python(self, value: Any) -> str:
        return " ".join(tidy(super().to_python(value) or "").split())


def _number(key: str, label: Any, help_text: Any = "") -> forms.IntegerField:
    least, most = ITEM_LIMITS[key]
    return forms.IntegerField(label=label, min_value=least, max_value=most, help_text=help_text)


class ItemForm(forms.Form):
    name_es = NameField(label=_("Name in Spanish"), max_length=MAX_NAME, required=False)
    name_en = NameField(label=_("Name in English"), max_length=MAX_NAME, required=False)
    notes = ProseField(label=_("Notes"), rows=2, plain=True, max_length=MAX_NOTES)

    def __init__(self, data: Mapping[str, Any] | None = None, *, item: Weapon | Armour) -> None:
        super().__init__(data, initial={key: getattr(item, key) for key in self.base_fields})
        # With it, a browser would cut a long paste without a word.
        del self.fields["notes"].widget.attrs["maxlength"]

    def numbers(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in (*ItemForm.base_fields, "natural")]

    def clean_notes(self) -> str:
        return tidy(self.cleaned_data["notes"]).strip()

    def clean(self) -> None:
        for key in ItemForm.base_fields:
            try:
                cells.prose(MAX_NOTES)(self.cleaned_data.get(key, ""))
            except BadCell:
                self.add_error(key, _("This has characters that cannot be shown. Type it again."))


class WeaponForm(ItemForm):
    damage = DiceField(label=_("Damage"), help_text=_("Write dice like 2d6+1."))
    kind = forms.ChoiceField(label=pgettext_lazy("weapon", "Kind"), choices=labels.WEAPON_KIND)
    hands = forms.TypedChoiceField(
        label=_("Hands"), choices=[(1, _("one hand")), (2, _("two hands"))], coerce=int
    )
    attack = _number("attack", _("Attack bonus"))
    defence = _number("defence", _("Parry bonus"))
    initiative = _number("initiative", _("Initiative bonus"))
    armour_points = _number(
        "armour_points", _("Armour points"), _("The wear that it takes before it breaks.")
    )
    natural = forms.BooleanField(
        label=_("Natural weapon"),
        required=False,
        help_text=_("A fang, a horn or a claw: it needs no arm, and is never dropped."),
    )


class ArmourForm(ItemForm):
    weight = forms.ChoiceField(label=pgettext_lazy("armour", "Weight"), choices=labels.ARMOUR_CLASS)
    points = _number("points", _("Armour points"), _("They come off every blow."))
    dodge_penalty = _number("dodge_penalty", _("Penalty to dodge"), _("Write 10 for −10."))
    attack_penalty = _number("attack_penalty", _("Penalty to attack and parry"), _("Write 10 for −10."))
