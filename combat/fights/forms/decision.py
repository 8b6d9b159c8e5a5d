"""The form for every kind of decision. Submitted unchanged, it takes the default option."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django import forms
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from campaigns.prose.fields import PostField
from campaigns.web.fragments import cached, fragment_key
from combat import narration
from combat.engine import options, stunts
from combat.engine.agenda import ComplexAction, Ruling
from combat.engine.decisions import Answer, Option
from combat.fights.forms.complex_actions import ANYWHERE, ApprovalForm, ProposalForm
from combat.fights.forms.effects import EffectRows
from combat.fights.forms.menu import Menu, OptionChoice, TargetChoices
from combat.fights.selectors.defaults import default_option
from combat.models import Fight
from combat.narration.chances import Outlook, odds_of, outlook_of
from combat.narration.hints import HINTED_DECISIONS
from combat.narration.orders import why_order_failed
from combat.policies import standing_orders
from combat.policies.shortlist import IDLE
from combat.selectors.fights import Part
from combat.services.refusals import not_offered, refusal
from warriors.armoury.forms import NameField
from warriors.models import MAX_NAME

__all__ = ["ANYWHERE", "ApprovalForm", "DecisionForm", "OptionChoice", "ProposalForm", "TargetChoices"]

COLLAPSED_ACTIONS = IDLE
# The names of the buttons that draw the form again, and answer nothing.
REDRAWING_BUTTONS = ("more", "hint", "show")

SUBMIT_LABELS = {"turn": _("Post the turn"), "ruling": _("Rule"), "close": _("Close the fight")}

# An option with its label, its hint and its odds.
Description = tuple[Option, str, str, list[tuple[str, str]]]


class DecisionForm(forms.Form):
    """Answers the open decision, with the subforms that a proposal or a ruling needs."""

    decision = forms.IntegerField(widget=forms.HiddenInput)
    option = forms.CharField(error_messages={"required": _("Choose one.")})
    text = PostField(label=_("Your words (optional)"), rows=2)
    keep = forms.BooleanField(label=_("Keep it as a stunt"), required=False)
    keep_name = NameField(
        label=_("Its name"),
        max_length=MAX_NAME,
        required=False,
        help_text=_("Empty: named after what was proposed. Fights that begin from now on will have it."),
    )
    # False for a form that answers in someone's place, or answers again.
    is_own = True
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
        approves_attack = (
            who is None and isinstance(work, ComplexAction) and work.proposal.action.do == "attack"
        )
        if not (approves_attack and self.is_own):
            del self.fields["keep"], self.fields["keep_name"]

    @cached_property
    def proposal(self) -> ProposalForm | None:
        if options.PROPOSE not in self.asked.options or self.asked.who is None:
            return None
        data = self.data if self.is_bound and self.chosen == "propose" else None
        return ProposalForm(data, self.part, self.asked.who, f"{self.name}-%s")

    @property
    def proposal_fields(self) -> str:
        """The proposal's fields, which stay the same for as long as the same actions can be built on."""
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
        return default_option(self.part)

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
    def secrets_in(self) -> Fight | None:
        """The fight, if the words may hold secrets."""
        return self.part.fight if self.is_own else None

    @property
    def send_label(self) -> Any:
        return SUBMIT_LABELS.get(self.asked.kind, _("Choose"))

    @property
    def only_redraws(self) -> bool:
        return any(button in self.data for button in REDRAWING_BUTTONS)

    @property
    def offers_hint(self) -> bool:
        return self.is_own and self.asked.kind in HINTED_DECISIONS

    @cached_property
    def menu(self) -> Menu:
        """After a stunt that the book lacks, it opens on the plain attack."""
        default = self._default()
        chosen = self._offered(self.chosen) or self._attack_under(self.chosen) or default
        hinted = self.offers_hint and "hint" in self.data
        return Menu(self.part.cast, self.part.state, default, chosen, hinted)

    @property
    def choices(self) -> list[OptionChoice]:
        """The main options. With several foes, only those for the current target: see `other_targets`."""
        return [one for one in (*self.menu.rows, *self.menu.folded) if one.option.do not in COLLAPSED_ACTIONS]

    @property
    def other_targets(self) -> list[TargetChoices]:
        return self.menu.other_targets

    @property
    def collapsed_choices(self) -> list[OptionChoice]:
        return [one for one in (*self.menu.rows, *self.menu.folded) if one.option.do in COLLAPSED_ACTIONS]

    @property
    def collapsed_is_chosen(self) -> bool:
        return self.chosen in COLLAPSED_ACTIONS

    @property
    def outlook(self) -> Outlook | None:
        """The odds of the proposal or of the referee's terms, as they have been filled in."""
        detailed = self.is_bound and self.chosen in ("propose", "change") and self._offered(self.chosen)
        if not detailed or not self._details_are_valid:
            return None
        if self.proposal is not None:
            return outlook_of(self.part.cast, self.part.state, self.proposal.proposal)
        if self.approval is None or self.rows is None:
            return None
        return Outlook("", odds_of(self.part.state, Option("accept"), self.approval.approval(self.rows)))

    def _offered(self, key: str) -> Option | None:
        if attack := self._attack_under(key):
            return next((one for one in stunts.variants(self.part.state, attack) if one.key == key), None)
        return next((option for option in self.asked.options if option.key == key), None)

    def _attack_under(self, key: str) -> Option | None:
        """The plain attack, if `key` is that of an attack with a stunt, in the book or not."""
        attacks = (option for option in self.asked.options if option.do == "attack")
        return next((attack for attack in attacks if key.startswith(f"{attack.key}:")), None)

    def clean_option(self) -> Option:
        key = self.cleaned_data["option"]
        if option := self._offered(key):
            return option
        if self._attack_under(key):
            raise refusal("unknown_stunt")
        raise not_offered(self.part.state, key.partition(":")[0])

    @cached_property
    def _details_are_valid(self) -> bool:
        valid = [part.is_valid() for part in (self.proposal, self.approval, self.rows) if part is not None]
        if all(valid) and self.approval is not None and self.rows is not None:
            self.approval.check_against(self.rows)
            return self.approval.is_valid()
        return all(valid)

    def clean(self) -> None:
        if (
            self.chosen in ("propose", "change")
            and "option" in self.cleaned_data
            and not self._details_are_valid
        ):
            raise forms.ValidationError(_("A marked field needs mending. No die was rolled."))

    @property
    def keep_as(self) -> str | None:
        """The name under which to keep the approved terms as a stunt, which may be empty, or else None."""
        kept = self.cleaned_data.get("keep") and self.chosen != "refuse"
        return self.cleaned_data["keep_name"] if kept else None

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
