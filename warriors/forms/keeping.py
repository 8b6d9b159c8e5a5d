"""Forms for the house's warriors, for amending a sheet and for a portrait."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign
from campaigns.prose.fields import ProseField
from campaigns.rules.house_rules import CREATION_DICE
from warriors import labels, pictures, selectors
from warriors.fields import DiceField
from warriors.forms.making import TypeInForm
from warriors.models import MAX_NAME, Warrior
from warriors.rules.beasts import BEASTS, Nature
from warriors.rules.limits import ITEM_LIMITS
from warriors.rules.skills import SKILLS
from warriors.rules.words import Words
from warriors.services.amending import unhurt_values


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
        original.queryset = selectors.everyone(campaign).exclude(status__in=unapproved).prefetch_related(None)


class ReasonForm(forms.Form):
    reason = ProseField(
        label=_("Reason"), help_text=_("It goes in the history, for all to read."), rows=2, required=True
    )


class AmendForm(ReasonForm):
    """It sends what it was drawn with, so that a stale form does not undo what it did not touch."""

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


class HealForm(ReasonForm):
    injury = forms.TypedChoiceField(label=_("Injury to heal"), coerce=int, widget=forms.RadioSelect)

    def __init__(self, data: Mapping[str, Any] | None, warrior: Warrior) -> None:
        super().__init__(data, auto_id="heal-%s")
        self.injuries = selectors.injuries_of(warrior)
        injury = self.fields["injury"]
        assert isinstance(injury, forms.ChoiceField)
        injury.choices = [(one.pk, str(one)) for one in self.injuries]
        self.order_fields(["injury"])


class PortraitForm(forms.Form):
    picture = forms.FileField(
        label=_("Picture"), widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp,image/gif"})
    )

    def __init__(self, *sent: Any) -> None:
        super().__init__(*sent)
        self.fields["picture"].help_text = _(
            "JPEG, PNG, WebP or GIF, up to %(bytes)d MB and %(pixels)d million pixels. "
            "Only those who can see the campaign will see it."
        ) % {"bytes": pictures.MAX_MEGABYTES, "pixels": pictures.MAX_MEGAPIXELS}
