"""Forms for setting up a simulation."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.accounts.models import User
from campaigns.models import Campaign
from combat.challenges.forms.duels import TermsForm
from combat.challenges.services.places import Candidate
from combat.simulator.services import SIZES
from combat.stunts.selectors import book_of
from warriors.armoury import selectors as armoury
from warriors.models import labels
from warriors.sheets.selectors.numbers import SLOTS, Kit, check_kit, sheet_of
from warriors.sheets.selectors.rosters import living_warriors
from warriors.styles.selectors import approved_styles

OWN, NOTHING = "", "none"


class SimulatedFighterForm(forms.Form):
    """A warrior, with his own equipment unless something else is chosen."""

    entry: Candidate

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        campaign: Campaign,
        prefix: str,
        place: int,
        wanted: int | None,
        user: User | None = None,
    ) -> None:
        """The `wanted` warrior is preselected in the first form, and another in the second."""
        super().__init__(data, prefix=prefix)
        living = living_warriors(campaign, user)
        first = sorted(living.values_list("pk", flat=True), key=lambda pk: pk != wanted)[place : place + 1]
        self.fields["warrior"] = forms.ModelChoiceField(
            living, label=_("Warrior"), empty_label=None, initial=next(iter(first), None)
        )
        weapons = {str(weapon.pk): weapon for weapon in armoury.weapons(campaign)}
        armours = {str(armour.pk): armour for armour in armoury.armours(campaign)}
        self._items_by_slot: dict[str, Mapping[str, Any]] = {
            "main": weapons,
            "off": weapons,
            "armour": armours,
        }
        for slot, label in zip(SLOTS, (_("Main hand"), _("Off hand"), _("Armour")), strict=True):
            choices = {OWN: _("As on the sheet"), NOTHING: _("None"), **self._items_by_slot[slot]}
            self.fields[slot] = forms.ChoiceField(label=label, choices=choices, required=False)
        if campaign.rules.martial_arts:
            styles = {style.pinned().key: style for style in approved_styles(campaign)}
            names = {key: str(style) for key, style in styles.items()}
            choices = {OWN: _("The first that is known"), NOTHING: _("No style"), **names}
            self.fields["style"] = forms.ChoiceField(label=_("Style"), choices=choices, required=False)
        manners: dict[Any, Any] = dict(labels.MANNER)
        if book := book_of(campaign):
            manners[_("One stunt, every turn")] = {one.key: labels.local(one.name) for one in book}
        self.fields["plays"] = forms.ChoiceField(label=_("Way of fighting"), choices=manners, required=False)

    @property
    def plays(self) -> str:
        return self.cleaned_data["plays"] or "plain"

    def clean(self) -> None:
        if self.errors:
            return
        chosen, warrior = self.cleaned_data, self.cleaned_data["warrior"]
        items = (
            by_id.get(chosen[slot]) if chosen[slot] else getattr(warrior, slot)
            for slot, by_id in self._items_by_slot.items()
        )
        kit = Kit(*items)
        check_kit(warrior, kit)
        known = [style.key for style in sheet_of(warrior).styles]
        style = chosen.get("style") or next(iter(known), NOTHING)
        if style not in (*known, NOTHING):
            self.add_error("style", _("This warrior does not know that style."))
        self.entry = Candidate(warrior, kit, "" if style == NOTHING else style)


class SimulationForm(TermsForm):
    """The terms, and how many fights to simulate."""

    fights = forms.TypedChoiceField(
        label=_("Fights"), choices=[(n, n) for n in SIZES], coerce=int, initial=SIZES[1]
    )

    def __init__(self, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        del self.fields["friendly"], self.fields["pin_yields"], self.fields["no_stunts"]

    def clean(self) -> None:
        self.cleaned_data["friendly"] = False
