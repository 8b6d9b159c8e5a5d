"""Undoing, disputing, pausing, and a referee's answer to a question that is not open to him."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.prose.fields import ProseField
from combat.engine import policy
from combat.engine.decisions import Option
from combat.forms.controls import ReasonForm
from combat.forms.decision import DecisionForm
from combat.forms.posts import StoryForm
from combat.models.fights import today
from combat.selectors.corrections import StandIn


class UndoForm(ReasonForm):
    to = forms.IntegerField(error_messages={"required": _("Choose one.")})
    # The latest event when the page was drawn, so that nothing is voided unseen, or twice.
    seen = forms.IntegerField()


class NarrationForm(StoryForm):
    text = ProseField(label=_("What happens, with no dice"), required=True, rows=3)


class PauseForm(ReasonForm):
    until = forms.DateField(
        label=_("Play goes on by itself on"),
        initial=lambda: today() + timedelta(weeks=1),
        widget=forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"}),
    )
    field_order = ["until"]


class StandInForm(DecisionForm):
    def __init__(self, data: Mapping[str, Any] | None, part: StandIn, label: Any) -> None:
        self._label = label
        super().__init__(data, part, name="stand-in")
        self.fields["text"] = ReasonForm().fields["text"]

    def _default(self) -> Option:
        """Never the player's preference, which is his secret."""
        return policy.sensible(self.part.state)

    @property
    def send_label(self) -> Any:
        return self._label
