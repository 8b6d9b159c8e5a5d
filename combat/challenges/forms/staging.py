"""The fields with which a referee stages a fight, and his list of warriors to pick from."""

from dataclasses import dataclass

from django import forms
from django.utils.translation import gettext_lazy as _

from combat.models.stunts import Place
from combat.narration.terms import describe_place
from warriors.models import Warrior, labels


class PlaceField(forms.ModelChoiceField):
    widget = forms.RadioSelect

    def label_from_instance(self, place: Place) -> str:
        terms = describe_place(place.pinned())
        return f"{place}: {terms}" if terms else str(place)


@dataclass(frozen=True)
class PickRow:
    """A warrior in a referee's list, with those of these fields that he has."""

    warrior: Warrior
    side: forms.BoundField
    surprised: forms.BoundField | None
    exempt: forms.BoundField | None
    manner: forms.BoundField | None


class PicksForm(forms.Form):
    """A list of warriors. The referee gives a side to those who fight, and says how each enters."""

    warriors: list[Warrior]

    def offer(self, warriors: list[Warrior], sides: dict[str, str], surprise: bool, exemption: bool) -> None:
        self.warriors = warriors
        for warrior in warriors:
            fields: dict[str, forms.Field] = {
                "side": forms.ChoiceField(choices={"": "—", **sides}, required=False)
            }
            if surprise:
                fields["surprised"] = forms.BooleanField(label=_("Surprised"), required=False)
            if exemption:
                fields["exempt"] = forms.BooleanField(label=_("Exempt from the place"), required=False)
            if warrior.house:
                fields["manner"] = forms.ChoiceField(
                    label=_("Manner"), choices=labels.MANNER, initial=warrior.manner, required=False
                )
            self.fields |= {f"{name}-{warrior.pk}": field for name, field in fields.items()}

    @property
    def rows(self) -> list[PickRow]:
        def row(warrior: Warrior) -> PickRow:
            names = (f"{name}-{warrior.pk}" for name in ("surprised", "exempt", "manner"))
            rest = (self[name] if name in self.fields else None for name in names)
            return PickRow(warrior, self[f"side-{warrior.pk}"], *rest)

        return list(map(row, self.warriors))

    @property
    def has_house(self) -> bool:
        return any(warrior.house for warrior in self.warriors)

    def clean(self) -> None:
        if any(key.startswith("side-") and self.data[key] and key not in self.fields for key in self.data):
            raise forms.ValidationError(_("One of those you chose is no longer free. Check the list again."))

    @property
    def picks(self) -> list[tuple[Warrior, str]]:
        return [(one, side) for one in self.warriors if (side := self.cleaned_data[f"side-{one.pk}"])]

    def chosen(self, name: str) -> dict[int, str]:
        """By the id of each picked warrior who has it ticked or filled in, the value of that field."""
        values = {one.pk: self.cleaned_data.get(f"{name}-{one.pk}") for one, _side in self.picks}
        return {pk: value for pk, value in values.items() if value}
