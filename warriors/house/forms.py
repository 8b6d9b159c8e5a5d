"""Forms for typing in, rolling and copying house warriors."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign
from campaigns.rules.house_rules import CREATION_DICE
from warriors.creation.forms import TypeInForm
from warriors.models import MAX_NAME, Warrior, labels
from warriors.rules.beasts import BEASTS, Nature
from warriors.rules.limits import ITEM_LIMITS
from warriors.rules.skills import SKILLS
from warriors.rules.words import Words
from warriors.sheets.fields import DiceField
from warriors.sheets.selectors.rosters import all_warriors


class HouseTypeInForm(TypeInForm):
    natural = forms.CharField(label=_("Natural weapon"), max_length=MAX_NAME, required=False)
    damage = DiceField(label=_("Its damage"), required=False)
    hide = forms.IntegerField(
        label=_("Hide, in AP"), min_value=0, max_value=ITEM_LIMITS["points"][1], required=False
    )

    def __init__(self, data: Mapping[str, Any] | None = None, *, campaign: Campaign) -> None:
        super().__init__(data, campaign=campaign)
        del self.fields["bonus_included"]

    def clean(self) -> None:
        typed = self.cleaned_data
        if "damage" in typed and bool(typed.get("natural")) != bool(typed["damage"]):
            self.add_error("damage", _("A natural weapon needs both a name and its damage."))
        for natural, slot in (("natural", "main"), ("hide", "armour")):
            if typed.get(natural) and typed.get(slot):
                self.add_error(slot, _("Leave this empty: the beast's own takes its place."))
        super().clean()

    @property
    def values(self) -> dict[str, int]:
        typed = self.cleaned_data
        return {trait: typed[trait] for trait in (*CREATION_DICE, *SKILLS) if typed.get(trait) is not None}

    @property
    def nature(self) -> Nature:
        name, damage, hide = (self.cleaned_data[field] for field in ("natural", "damage", "hide"))
        return Nature(Words(name, name) if name else None, str(damage or ""), hide or 0)


class RollForm(forms.Form):
    beast = forms.ChoiceField(
        label=_("What to roll"),
        required=False,
        choices=lambda: [("", _("Gladiator")), *((key, labels.local(it.name)) for key, it in BEASTS.items())],
    )
    name = forms.CharField(label=_("Name (optional)"), max_length=MAX_NAME, required=False)


class CopyForm(forms.Form):
    original: forms.ModelChoiceField = forms.ModelChoiceField(
        None, label=_("Whom to copy"), empty_label=_("Choose a warrior")
    )
    name = forms.CharField(label=_("Name (optional)"), max_length=MAX_NAME, required=False)

    def __init__(self, data: Mapping[str, Any] | None, campaign: Campaign) -> None:
        super().__init__(data, auto_id="copy-%s")
        original = self.fields["original"]
        assert isinstance(original, forms.ModelChoiceField)
        unapproved = (*Warrior.UNAPPROVED, Warrior.Status.DISCARDED)
        original.queryset = all_warriors(campaign).exclude(status__in=unapproved).prefetch_related(None)
