"""The forms of a complex action: the player's proposal, and the referee's terms."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from combat import narration
from combat.engine import options
from combat.engine.agenda import ComplexAction
from combat.engine.decisions import Approval, Proposal
from combat.engine.effects import MAX_AMOUNT
from combat.engine.suggestions import ATTEMPT_PENALTY
from combat.fights.forms.effects import EffectRows
from combat.selectors.fights import Part
from combat.services.effect_limits import contradicts_itself
from combat.services.refusals import refusal
from warriors.models import labels
from warriors.sheets.fields import DiceField

ANYWHERE = {"": _("wherever it lands"), **labels.LOCATION}


class ProposalForm(forms.Form):
    """A player's proposal of a complex action."""

    prefix = "proposal"

    action = forms.ChoiceField(label=_("It builds on"))
    aim = forms.ChoiceField(label=_("Aim at"), choices=ANYWHERE, required=False)
    charge = forms.BooleanField(label=_("Charge"), required=False)
    trip = forms.BooleanField(label=_("Trip"), required=False)
    disarm = forms.BooleanField(label=_("Disarm"), required=False)
    other = forms.BooleanField(label=_("Something else, told below"), required=False)

    def __init__(self, data: Mapping[str, Any] | None, part: Part, who: int, auto_id: str) -> None:
        super().__init__(data, auto_id=auto_id, use_required_attribute=False)
        self._actions = {option.key: option for option in options.proposable(part.state, who)}
        action = self.fields["action"]
        assert isinstance(action, forms.ChoiceField)
        action.choices = [
            (key, narration.describe_option(part.cast, part.state, option)[0])
            for key, option in self._actions.items()
        ]

    @property
    def proposal(self) -> Proposal:
        action = self._actions[self.cleaned_data["action"]]
        if action.do in ("move", "spell"):
            return Proposal(action, other=True)
        attempts = {name: self.cleaned_data[name] for name in ATTEMPT_PENALTY}
        return Proposal(action, self.cleaned_data["aim"] or None, **attempts)


def _amount(label: Any, required: bool = False) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=-MAX_AMOUNT, max_value=MAX_AMOUNT, required=required)


class ApprovalForm(forms.Form):
    """The referee's terms for a complex action."""

    prefix = "approval"

    modifier = _amount(_("To the attack"), required=True)
    reaction = _amount(_("To the foe's reaction"))
    guard = _amount(_("To one's own guard"))
    aim = forms.ChoiceField(label=_("It lands on"), choices=ANYWHERE, required=False)
    spell = DiceField(label=_("The spell's dice"))
    harmless = forms.BooleanField(label=_("Its effects take the place of damage"), required=False)

    def __init__(self, data: Mapping[str, Any] | None, action: ComplexAction, auto_id: str) -> None:
        initial = {name: getattr(action.approval, name) for name in self.base_fields}
        if action.approval.harmless:
            initial["aim"] = None
        super().__init__(data, initial=initial, auto_id=auto_id, use_required_attribute=False)
        used = {"spell": ("spell", "guard", "harmless"), "move": ("guard",)}.get(
            action.proposal.action.do, ("modifier", "reaction", "guard", "aim", "harmless")
        )
        self.fields = {name: self.fields[name] for name in used}

    def approval(self, rows: EffectRows) -> Approval:
        return Approval(
            **{name: value for name, value in self.cleaned_data.items() if value}, effects=rows.effects
        )

    def check_against(self, rows: EffectRows) -> None:
        """Add an error if these terms and the effects in `rows`, both valid, contradict each other."""
        approval = self.approval(rows)
        if contradicts_itself(approval) or (approval.harmless and approval.aim):
            self.add_error("harmless", refusal("contradictory"))
