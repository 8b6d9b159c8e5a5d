"""Forms for announcing, starting and cancelling a tournament, and for awarding a match."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign
from campaigns.prose.fields import ProseField
from combat.challenges.forms.duels import TermsForm
from combat.models.tournaments import MAX_REASON, MAX_TITLE, Contender, Tournament
from combat.tournaments.selectors import BracketMatch

Data = Mapping[str, Any] | None


class TournamentForm(TermsForm):
    name = forms.CharField(label=_("Name"), max_length=MAX_TITLE)
    description = ProseField(label=_("Proclamation (optional)"), rows=3)
    format = forms.ChoiceField(
        label=_("Format"),
        choices={
            Tournament.Format.KNOCKOUT: _("Knockout: lose once and you are out"),
            Tournament.Format.ROUND_ROBIN: _("Round robin: everyone meets everyone"),
        },
        initial=Tournament.Format.KNOCKOUT,
        widget=forms.RadioSelect,
    )
    seeding = forms.ChoiceField(
        label=_("Seeding"),
        choices=Tournament.Seeding,
        initial=Tournament.Seeding.LOT,
        widget=forms.RadioSelect,
    )
    field_order = ["name", "description", "format", "seeding"]

    def __init__(self, data: Data, campaign: Campaign) -> None:
        super().__init__(data)
        if not campaign.rules.martial_arts:
            del self.fields["pin_yields"]


class StartForm(forms.Form):
    """Starts a tournament. It has fields only if the referee seeds by hand."""

    def __init__(self, data: Data, tournament: Tournament, entered: Sequence[Contender]) -> None:
        super().__init__(data)
        self._seeded = entered if tournament.seeding == Tournament.Seeding.HAND else []
        for seed, one in enumerate(self._seeded, 1):
            self.fields[f"seed_{one.warrior_id}"] = forms.IntegerField(
                label=str(one), min_value=1, max_value=tournament.places, initial=seed
            )

    def clean(self) -> None:
        if len(set(self.cleaned_data.values())) < len(self.cleaned_data):
            raise forms.ValidationError(_("Give each warrior a different number."))

    @property
    def order(self) -> list[int]:
        return sorted(
            (one.warrior_id for one in self._seeded), key=lambda pk: self.cleaned_data[f"seed_{pk}"]
        )


class TournamentReasonForm(forms.Form):
    """The reason for cancelling a tournament or awarding a match."""

    reason = forms.CharField(label=_("The reason, for all to read"), max_length=MAX_REASON)


class AwardForm(TournamentReasonForm):
    result = forms.ChoiceField(
        label=_("Result"), error_messages={"invalid_choice": _("That match is not waiting for a result.")}
    )
    field_order = ["result"]

    def __init__(self, data: Data, ties: Sequence[BracketMatch]) -> None:
        super().__init__(data, auto_id="award-%s")
        self.ties = ties
        result = self.fields["result"]
        assert isinstance(result, forms.ChoiceField)
        wording = _("%(winner)s beats %(loser)s")
        result.choices = [("", _("Choose one."))] + [
            (f"{bracket_match.match.pk}:{winner.seed}", wording % {"winner": winner, "loser": loser})
            for bracket_match in ties
            for winner, loser in (bracket_match.contenders, bracket_match.contenders[::-1])
        ]

    def clean_result(self) -> list[int]:
        """The match's id and the winner's seed."""
        return [int(number) for number in self.cleaned_data["result"].split(":")]
