"""Forms for undo, disputes, pauses, interventions, standing in for a player and annulment."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.prose.fields import PostField, ProseField
from combat.engine import policy
from combat.engine.decisions import Option
from combat.fights.forms.decision import DecisionForm
from combat.fights.forms.effects import EffectRows
from combat.fights.forms.posts import StoryForm
from combat.models.fights import today
from combat.refereeing.selectors import AmendableRuling, StandIn
from combat.selectors.fights import Part


class PostReasonForm(forms.Form):
    """A reason that is posted in the fight's thread."""

    text = ProseField(label=_("Your reason, for everyone to read"), required=True, rows=2)


class UndoForm(PostReasonForm):
    to = forms.IntegerField(error_messages={"required": _("Choose one.")})
    # The latest event when the page was drawn, so that nothing is voided unseen, or twice.
    seen = forms.IntegerField()


class NarrationForm(StoryForm):
    text = PostField(label=_("What happens, with no dice"), required=True, rows=3, dice=True)


class PauseForm(PostReasonForm):
    until = forms.DateField(
        label=_("Play goes on by itself on"),
        initial=lambda: today() + timedelta(weeks=1),
        widget=forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"}),
    )
    field_order = ["until"]


class StandInForm(DecisionForm):
    """The decision form, for a referee who answers for a player or amends a ruling."""

    is_own = False

    def __init__(
        self, data: Mapping[str, Any] | None, part: StandIn, label: Any, ruling: AmendableRuling | None = None
    ) -> None:
        self._label, self.made = label, ruling.made if ruling else None
        super().__init__(data, part, name="stand-in")
        self.fields["text"] = PostReasonForm().fields["text"]
        if ruling and self.rows:
            injuries = [row for row in self.rows.forms if row.initial.get("effect") == "injury"]
            for row, name in zip(injuries, ruling.injury_names, strict=False):
                row.initial["name"] = name

    def _default(self) -> Option:
        """The sensible option, and never the player's preference, which is private."""
        return policy.sensible(self.part.state)

    @property
    def send_label(self) -> Any:
        return self._label


class ImposeForm(PostReasonForm):
    # The latest event when the form was drawn, so that sending it twice does not apply it twice.
    seen = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Mapping[str, Any] | None, part: Part) -> None:
        super().__init__(data, initial={"seen": part.state.seq}, auto_id="impose-%s")
        self.rows = EffectRows(data, part, "impose-%s", unasked=True)

    def clean(self) -> None:
        if not self.rows.is_valid():
            raise forms.ValidationError(_("A marked field needs mending. No die was rolled."))


class EndForm(PostReasonForm):
    def __init__(self, data: Mapping[str, Any] | None, part: Part) -> None:
        super().__init__(data, auto_id="end-%s")
        sides = {
            side: ", ".join(one.name for one in part.combatants if one.side == side and not one.absent)
            for side in dict.fromkeys(one.side for one in part.combatants)
        }
        self.fields["winner"] = forms.ChoiceField(
            label=_("Winner"), choices={"": _("Nobody: a draw"), **sides}, required=False
        )
        self.order_fields(["winner"])


class AnnulmentForm(forms.Form):
    reason = ProseField(
        label=_("Reason"), help_text=_("It is posted in the fight's thread, for all to read."), required=True
    )
