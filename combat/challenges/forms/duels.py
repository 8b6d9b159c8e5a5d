"""Forms for making and accepting a challenge."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict

from campaigns.prose.fields import ProseField
from combat.challenges.forms.pace import PaceForm
from combat.challenges.services.places import Candidate
from combat.engine.state import DEFAULT_ROUNDS, MAX_ROUNDS, Terms
from combat.fights.forms.controls import style_choices
from combat.models import Combatant, Fight
from warriors.creation.forms import KitForm
from warriors.models import Warrior
from warriors.sheets.selectors.numbers import SLOTS, sheet_of
from warriors.sheets.selectors.rosters import roster


def _yes_no_field(label: Any, no: Any, yes: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices={"no": no, "yes": yes},
        coerce="yes".__eq__,
        initial="no",
        widget=forms.RadioSelect,
    )


class PhraseForm(forms.Form):
    """A player's phrase, which is mixed into the fight's dice."""

    phrase = forms.CharField(
        label=_("Your phrase for the dice"),
        required=False,
        widget=forms.TextInput({"data-offers-phrase": "", "autocomplete": "off"}),
        help_text=_(
            "Any words. They are mixed into every roll, so nobody could have chosen the dice beforehand."
        ),
    )


class CandidateForm(KitForm):
    """A warrior's loadout for one fight, and the style that he starts in."""

    def __init__(self, data: Mapping[str, Any] | None, warrior: Warrior, initial: Mapping[str, Any]) -> None:
        super().__init__(data, warrior=warrior, initial=initial)
        sheet = sheet_of(warrior)
        if warrior.campaign.rules.martial_arts and sheet.styles:
            self.fields["style"] = forms.ChoiceField(
                label=_("Style"), choices=style_choices(sheet), required=False, initial=sheet.styles[0].key
            )

    def carry_over(self, sent: QueryDict) -> None:
        """Open on all that was chosen in another warrior's form, except what is that warrior's own."""
        for name, field in self.fields.items():
            if name not in (*SLOTS, "style"):
                self.initial[name] = field.widget.value_from_datadict(sent, MultiValueDict(), name)

    @property
    def entry(self) -> Candidate:
        return Candidate(self.warrior, self.kit, str(self.data.get("style", "")))


class TermsForm(forms.Form):
    """The terms of a fight: how it ends, and whether it is ranked."""

    first_blood = _yes_no_field(_("It ends"), _("At the fall"), _("At first blood"))
    friendly = _yes_no_field(
        _("It counts"),
        _("Ranked: experience, injuries and death are real"),
        _("Friendly: only the result goes on the sheet"),
    )
    round_limit = forms.IntegerField(
        label=_("Round limit"),
        min_value=1,
        max_value=MAX_ROUNDS,
        initial=DEFAULT_ROUNDS,
        help_text=_("After this many rounds it is a draw."),
    )
    pin_yields = forms.BooleanField(
        label=_("A fighter immobilised for three rounds running yields"), initial=True, required=False
    )
    no_stunts = forms.BooleanField(
        label=_("Forbid stunts"),
        required=False,
        help_text=_("Anything but a plain attack must then be proposed to the referee."),
    )

    @property
    def terms(self) -> Terms:
        fields = self.cleaned_data
        return Terms(
            fields["round_limit"],
            fields["first_blood"],
            fields["friendly"],
            fields.get("pin_yields", True),
            stunts=not fields.get("no_stunts"),
        )


class RivalField(forms.ModelChoiceField):
    def label_from_instance(self, warrior: Warrior) -> str:
        owner = warrior.owner or _("the house")
        return f"{warrior} ({owner})"


class ChallengeForm(CandidateForm, TermsForm, PaceForm, PhraseForm):
    rival = RivalField(None, label=_("Rival"), required=False, empty_label=_("Anyone: an open challenge"))
    first_comer = forms.BooleanField(
        label=_("If it is open, begin at once with whoever takes it"),
        required=False,
        help_text=_("Otherwise you see who takes it, and with what loadout, and then accept or refuse."),
    )
    text = ProseField(label=_("Your words (optional)"), rows=3)

    def __init__(self, data: Mapping[str, Any] | None, warrior: Warrior, rival: str | None) -> None:
        super().__init__(data, warrior, {"rival": rival})
        rivals = self.fields["rival"]
        assert isinstance(rivals, RivalField)
        rivals.queryset = (
            roster(warrior.campaign)
            .filter(Q(house=True) | Q(owner__isnull=False))
            .exclude(owner=warrior.owner)
        )
        if not warrior.campaign.rules.martial_arts:
            del self.fields["pin_yields"]

    def open_on(self, fight: Fight) -> None:
        """Offer an earlier fight's terms and pace, for a rematch."""
        ticks = {"first_blood": fight.first_blood, "friendly": fight.friendly}
        self.initial.update(asdict(fight.terms))
        self.initial.update({name: "yes" if on else "no" for name, on in ticks.items()})
        self.initial.update({"turn_hours": fight.turn_hours, "no_stunts": not fight.stunts})


class AcceptForm(CandidateForm, PhraseForm):
    # The page draws these two from the fight as it stands, so a refused form comes back up to date.
    seen = forms.CharField(required=False)
    side = forms.CharField(required=False)
    text = ProseField(label=_("Your words (optional)"), rows=3)

    def __init__(self, data: Mapping[str, Any] | None, warrior: Warrior, named: Combatant | None) -> None:
        initial = {}
        if named:
            initial = {slot: getattr(named, f"{slot}_id") for slot in SLOTS} | {"phrase": named.phrase}
            initial |= {"style": named.style} if named.style else {}
        super().__init__(data, warrior, initial)
