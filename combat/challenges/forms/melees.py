"""Forms for setting up a fight of more than two, or one with house warriors."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign
from campaigns.prose.fields import ProseField
from combat.challenges.forms.duels import CandidateForm, PhraseForm, TermsForm
from combat.challenges.forms.pace import PaceForm
from combat.challenges.forms.staging import PicksForm, PlaceField
from combat.challenges.selectors import PLAYED
from combat.challenges.services.staging import Staging
from combat.models.fights import MAX_TITLE
from combat.selectors import sides
from combat.stunts.selectors import places_of
from warriors.models import Warrior
from warriors.rules.places import DEFAULT_PLACE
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


class ArrangeForm(TermsForm, PaceForm, HouseForm, PicksForm):
    """A referee's choice of the warriors and sides of a fight, and of its title and place."""

    places = forms.IntegerField(
        label=_("Places per team, or in the free-for-all"),
        min_value=1,
        max_value=sides.MAX_FIGHTERS,
        required=False,
        help_text=_("Players may take those that you do not fill, except in a team of house warriors."),
    )

    title = forms.CharField(label=_("Title (optional)"), max_length=MAX_TITLE, required=False)
    place = PlaceField(
        None, label=pgettext_lazy("where a fight happens", "Place"), required=False, blank=True
    )
    ambush = forms.BooleanField(
        label=_("Spring it as an ambush"),
        required=False,
        help_text=_("Players who allow ambushes are told, and not asked. The others are asked as usual."),
    )

    def __init__(self, data: Mapping[str, Any] | None, campaign: Campaign) -> None:
        super().__init__(data)
        place = self.fields["place"]
        assert isinstance(place, PlaceField)
        place.queryset = places = places_of(campaign)
        place.initial = next((one.pk for one in places if one.key == DEFAULT_PLACE), "")
        place.empty_label = None if place.initial else _("Nowhere in particular")
        choices = {**{key: sides.label(key) for key in sides.TEAMS}, sides.ALONE: gettext("Fights alone")}
        self.has_places = bool(places)
        warriors = free_warriors(campaign).filter(PLAYED).order_by("house", "name", "pk")
        self.offer(list(warriors), choices, surprise=True, exemption=self.has_places)
        if not campaign.rules.martial_arts:
            del self.fields["pin_yields"]

    @property
    def arrangement(self) -> dict[str, Any]:
        """The arguments for `arrange`, less its user and campaign."""
        rest = {name: self.cleaned_data[name] for name in ("places", "by_hand", "text", "turn_hours")}
        return {"picks": self.picks, "terms": self.terms, "staging": self.staging, **rest}

    @property
    def staging(self) -> Staging:
        title, place, ambush = (self.cleaned_data[name] for name in ("title", "place", "ambush"))
        return Staging(title, place, ambush, *map(self.chosen, ("surprised", "exempt", "manner")))
