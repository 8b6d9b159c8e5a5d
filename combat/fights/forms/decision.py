"""The form for every kind of decision. Submitted unchanged, it takes the default option."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from campaigns.prose.fields import ProseField
from campaigns.web.fragments import cached, fragment_key
from combat import narration
from combat.engine import options, policy
from combat.engine.agenda import ComplexAction, Ruling
from combat.engine.decisions import Answer, Approval, Option, Proposal
from combat.engine.effects import MAX_AMOUNT
from combat.engine.suggestions import ATTEMPT_PENALTY
from combat.fights.forms.effects import EffectRows
from combat.narration.chances import odds_of
from combat.narration.orders import why_order_failed
from combat.policies import preferences, standing_orders
from combat.selectors.fights import Part
from combat.services.refusals import not_offered
from warriors.models import labels
from warriors.sheets.fields import DiceField

ANYWHERE = {"": _("wherever it lands"), **labels.LOCATION}
# On a turn these are in a collapsed section, so that the form opens on the choices that matter.
COLLAPSED_ACTIONS = ("move", "pass", "yield")

SUBMIT_LABELS = {"turn": _("Post the turn"), "ruling": _("Rule"), "close": _("Close the fight")}

# An option with its label, its hint and its odds.
Description = tuple[Option, str, str, list[tuple[str, str]]]


@dataclass(frozen=True)
class OptionChoice:
    """One option as the form shows it."""

    option: Option
    label: str
    hint: str
    selected: bool
    odds: list[tuple[str, str]]


@dataclass(frozen=True)
class TargetChoices:
    """A foe, with the options that are aimed at him."""

    name: str
    side: str
    hp: int
    full_hp: int
    choices: list[OptionChoice]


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


class ApprovalForm(forms.Form):
    """The referee's terms for a complex action."""

    prefix = "approval"

    modifier = forms.IntegerField(label=_("Modifier"), min_value=-MAX_AMOUNT, max_value=MAX_AMOUNT)
    aim = forms.ChoiceField(label=_("It lands on"), choices=ANYWHERE, required=False)
    spell = DiceField(label=_("The spell's dice"))
    harmless = forms.BooleanField(label=_("Its effects take the place of damage"), required=False)

    def __init__(self, data: Mapping[str, Any] | None, action: ComplexAction, auto_id: str) -> None:
        initial = {name: getattr(action.approval, name) for name in self.base_fields}
        super().__init__(data, initial=initial, auto_id=auto_id, use_required_attribute=False)
        used = {"spell": ("spell", "harmless"), "move": ()}.get(
            action.proposal.action.do, ("modifier", "aim", "harmless")
        )
        self.fields = {name: self.fields[name] for name in used}

    def approval(self, rows: EffectRows) -> Approval:
        return Approval(
            **{name: value for name, value in self.cleaned_data.items() if value}, effects=rows.effects
        )


class DecisionForm(forms.Form):
    """Answers the open decision, with the subforms that a proposal or a ruling needs."""

    decision = forms.IntegerField(widget=forms.HiddenInput)
    option = forms.CharField(error_messages={"required": _("Choose one.")})
    text = ProseField(label=_("Your words (optional)"), rows=3)
    # An earlier answer to open on, in place of the default and the suggestion.
    made: Answer | None = None

    def __init__(self, data: Mapping[str, Any] | None, part: Part, name: str = "decision") -> None:
        assert part.decision
        self.part, self.asked, self.name = part, part.decision, name
        auto_id = f"{name}-%s"
        super().__init__(data, initial={"decision": self.asked.id}, auto_id=auto_id)
        self.chosen = (data or {}).get("option") or (self.made.option if self.made else self._default()).key
        if self.asked.kind == "turn" and part.awaited and part.awaited in part.own:
            self.initial["text"] = part.awaited.queued_text
        # The details of a choice that was not taken are drawn afresh, and are not checked.
        details = data if self.chosen in ("propose", "change") else None
        work, who = part.state.work, self.asked.who
        self.approval = self.rows = None
        if isinstance(work, Ruling):
            self.rows = EffectRows(
                details, part, auto_id, (self.made and self.made.effects) or work.suggestion
            )
        elif isinstance(work, ComplexAction) and who is None:
            if self.made and self.made.approval:
                work = replace(work, approval=self.made.approval)
            self.approval = ApprovalForm(details, work, auto_id)
            self.rows = EffectRows(details, part, auto_id, work.approval.effects)
            # An injury is named in the post that deals it, and an approval deals none yet.
            for row in self.rows.forms:
                del row.fields["name"]

    @cached_property
    def proposal(self) -> ProposalForm | None:
        if options.PROPOSE not in self.asked.options or self.asked.who is None:
            return None
        data = self.data if self.is_bound and self.chosen == "propose" else None
        return ProposalForm(data, self.part, self.asked.who, f"{self.name}-%s")

    @property
    def proposal_fields(self) -> str:
        """They are the same for as long as the same actions can be built on."""
        who, state = self.asked.who, self.part.state
        if options.PROPOSE not in self.asked.options or who is None:
            return ""
        if self.chosen == "propose":
            return str(self.proposal)
        actions = options.proposable(state, who)
        labels = [narration.describe_option(self.part.cast, state, action)[0] for action in actions]
        key = fragment_key("proposal", self.name, [action.key for action in actions], labels)
        return cached(key, lambda: SafeString(self.proposal))

    def _default(self) -> Option:
        if self.asked.who is None:
            return policy.sensible(self.part.state)
        return preferences.preferred(self.part.state, self.part.combatants[self.asked.who].preferences)

    @property
    def question(self) -> str:
        return narration.question(self.part.cast, self.part.state)

    @property
    def order_failure(self) -> str:
        """Why the player's standing orders did not take this turn, if they should have."""
        fighter = self.part.awaited
        if not fighter or fighter not in self.part.own:
            return ""
        reading = standing_orders.evaluate(self.part.state, fighter.standing_orders, fighter.queued_action)
        return why_order_failed(reading.failed) if reading and reading.failed else ""

    @property
    def send_label(self) -> Any:
        return SUBMIT_LABELS.get(self.asked.kind, _("Choose"))

    @property
    def choices(self) -> list[OptionChoice]:
        """The main options. With several foes, only those for the current target: see `other_targets`."""
        return [
            choice for choice in self._main_choices if choice.option.target in (None, self._current_target)
        ]

    @property
    def other_targets(self) -> list[TargetChoices]:
        by_foe: dict[int, list[OptionChoice]] = {}
        for choice in self._main_choices:
            if (foe := choice.option.target) is not None and foe != self._current_target:
                by_foe.setdefault(foe, []).append(choice)
        fighters, names = self.part.state.fighters, self.part.cast.names
        return [
            TargetChoices(names[foe], fighters[foe].side, fighters[foe].hp, fighters[foe].full_hp, choices)
            for foe, choices in by_foe.items()
        ]

    @cached_property
    def _main_choices(self) -> list[OptionChoice]:
        return self._choices(collapsed=False)

    @cached_property
    def _current_target(self) -> int | None:
        aimed = [choice for choice in self._main_choices if choice.option.target is not None]
        return max(aimed, key=lambda choice: choice.selected).option.target if aimed else None

    @property
    def collapsed_choices(self) -> list[OptionChoice]:
        return self._choices(collapsed=True)

    @property
    def collapsed_is_chosen(self) -> bool:
        return self.chosen in COLLAPSED_ACTIONS

    def _choices(self, collapsed: bool) -> list[OptionChoice]:
        return [
            OptionChoice(option, label, hint, option.key == self.chosen, odds)
            for option, label, hint, odds in self._described
            if (option.do in COLLAPSED_ACTIONS) == collapsed
        ]

    @cached_property
    def _described(self) -> list[Description]:
        cast, state = self.part.cast, self.part.state
        return cached(
            fragment_key("options", state, cast.names, self.asked.options),
            lambda: [
                (option, *narration.describe_option(cast, state, option), odds_of(state, option))
                for option in self.asked.options
            ],
        )

    def clean_option(self) -> Option:
        for option in self.asked.options:
            if option.key == self.cleaned_data["option"]:
                return option
        raise not_offered(self.part.state, self.cleaned_data["option"].partition(":")[0])

    def clean(self) -> None:
        if self.chosen in ("propose", "change"):
            valid = [
                part.is_valid() for part in (self.proposal, self.approval, self.rows) if part is not None
            ]
            if not all(valid):
                raise forms.ValidationError(_("Something below needs mending. No die was rolled."))

    @property
    def reply(self) -> Answer:
        """The valid form as an engine command."""
        asked, option = self.cleaned_data["decision"], self.cleaned_data["option"]
        if option.do == "propose" and self.proposal is not None:
            return Answer(asked, option, proposal=self.proposal.proposal)
        if option.do != "change" or self.rows is None:
            return Answer(asked, option)
        if self.approval is not None:
            return Answer(asked, option, approval=self.approval.approval(self.rows))
        return Answer(asked, option, effects=self.rows.effects)

    @property
    def injury_names(self) -> list[str]:
        return self.rows.injury_names if self.rows and self.chosen == "change" else []
