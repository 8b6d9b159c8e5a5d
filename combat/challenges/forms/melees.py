"""Forms for setting up a fight of more than two, or one with house warriors."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign
from campaigns.prose.fields import ProseField
from combat.challenges.forms.duels import CandidateForm, PhraseForm, TermsForm
from combat.challenges.forms.pace import PaceForm
from combat.challenges.services.melees import Pick
from combat.selectors import sides
from warriors.models import Warrior
from warriors.sheets.selectors.rosters import free_warriors


class OpenMeleeForm(CandidateForm, TermsForm, PaceForm, PhraseForm):
    """A player's proposal of a melee that others may join."""

    shape = forms.ChoiceField(label=_("Sides and places"), initial="teams-2")
    text = ProseField(label=_("Your words (optional)"), rows=3)

    def __init__(self, data: Mapping[str, Any] | None, warrior: Warrior) -> None:
        super().__init__(data, warrior, {})
        shape = self.fields["shape"]
        assert isinstance(shape, forms.ChoiceField)
        teams = range(2, sides.MAX_FIGHTERS // 2 + 1)
        crowds = range(sides.DUEL + 1, sides.MAX_FIGHTERS + 1)
        shape.choices = [
            *((f"teams-{n}", _("Two teams of %(places)d") % {"places": n}) for n in teams),
            *((f"alone-{n}", _("A free-for-all of %(places)d") % {"places": n}) for n in crowds),
        ]
        if not warrior.campaign.rules.martial_arts:
            del self.fields["pin_yields"]

    @property
    def layout(self) -> dict[str, Any]:
        kind, places = self.cleaned_data["shape"].split("-")
        return {"teams": kind == "teams", "places": int(places)}


class HouseForm(forms.Form):
    """Whether the referee plays the house's warriors by hand."""

    by_hand = forms.BooleanField(
        label=_("I play the house's warriors by hand"),
        required=False,
        help_text=_("Otherwise the house plays them by itself."),
    )
    text = ProseField(label=_("Your words (optional)"), rows=3)


class ArrangeForm(TermsForm, PaceForm, HouseForm):
    """A referee's choice of the warriors and sides of a fight."""

    places = forms.IntegerField(
        label=_("Places per team, or in the free-for-all"),
        min_value=1,
        max_value=sides.MAX_FIGHTERS,
        required=False,
        help_text=_("Players may take those that you do not fill, except in a team of house warriors."),
    )

    def __init__(self, data: Mapping[str, Any] | None, campaign: Campaign) -> None:
        super().__init__(data)
        offered = Q(house=True) | Q(owner__isnull=False)
        self.warriors = list(free_warriors(campaign).filter(offered).order_by("house", "name", "pk"))
        choices = {"": "—", **{key: sides.label(key) for key in sides.TEAMS}, sides.ALONE: _("Fights alone")}
        for warrior in self.warriors:
            self.fields[f"side-{warrior.pk}"] = forms.ChoiceField(choices=choices, required=False)
        if not campaign.rules.martial_arts:
            del self.fields["pin_yields"]

    @property
    def rows(self) -> list[tuple[Warrior, forms.BoundField]]:
        return [(warrior, self[f"side-{warrior.pk}"]) for warrior in self.warriors]

    @property
    def has_house(self) -> bool:
        return any(warrior.house for warrior in self.warriors)

    def clean(self) -> None:
        if any(key.startswith("side-") and self.data[key] and key not in self.fields for key in self.data):
            raise forms.ValidationError(_("One of those you chose is no longer free. Check the list again."))

    @property
    def picks(self) -> list[Pick]:
        return [(warrior, side) for warrior, field in self.rows if (side := self.cleaned_data[field.name])]
