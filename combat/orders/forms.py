"""Forms for standing orders, and for queuing the next action ahead of its turn."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict, replace

from campaigns.prose.fields import PostField
from combat import narration
from combat.engine import stunts
from combat.engine.decisions import Decision, Option
from combat.models import Combatant
from combat.narration.orders import MARTIAL, ON_ATTACK, ON_TURN, WHEN
from combat.narration.terms import describe_stunt
from combat.orders.services import NextTurn
from combat.policies import standing_orders
from combat.policies.standing_orders import COUNTED, MAX_ORDER_AMOUNT, MAX_ORDERS, TAKE_STUNTS, Order
from combat.selectors.fights import Part
from combat.services.refusals import REFUSALS
from warriors.models.labels import local
from warriors.rules.stunts import Stunt


def _stunt_field(book: Sequence[Stunt]) -> forms.ChoiceField:
    """The fight's book. It is hidden if that is empty, so that a stunt sent anyway is still refused."""
    labels = {one.key: f"{local(one.name)}: {describe_stunt(one)}" for one in book}
    return forms.ChoiceField(
        label=_("Stunt, if it is an attack"),
        choices={"": _("None: a plain attack"), **labels},
        required=False,
        widget=forms.Select if book else forms.HiddenInput,
        error_messages={"invalid_choice": REFUSALS["unknown_stunt"]},
    )


class OrderForm(forms.Form):
    def __init__(
        self,
        data: Mapping[str, Any] | None,
        place: int,
        order: Order | None,
        martial: bool,
        book: Sequence[Stunt] = (),
    ) -> None:
        super().__init__(data, prefix=f"order{place}", initial=asdict(order) if order else None)

        def menu(labels: Mapping[str, Any]) -> dict[str, Any]:
            return {key: label for key, label in labels.items() if martial or key not in MARTIAL}

        thens = {"": "—", _("On my turn"): menu(ON_TURN), _("When attacked"): menu(ON_ATTACK)}
        self.fields = {
            "when": forms.ChoiceField(
                label=_("When"), choices={"": _("No order"), **menu(WHEN)}, required=False
            ),
            "amount": forms.IntegerField(
                label=_("Number"), min_value=0, max_value=MAX_ORDER_AMOUNT, required=False
            ),
            "then": forms.ChoiceField(label=_("Then"), choices=thens, required=False),
            "stunt": _stunt_field(book),
        }

    def clean(self) -> None:
        when, then = self.cleaned_data.get("when"), self.cleaned_data.get("then")
        if when and then == "":
            self.add_error("then", _("Choose one."))
        # "No order" alone takes back one that stands. On a new line, it would drop the player's choice.
        if when == "" and then and not self.initial:
            self.add_error("when", _("Choose one."))
        if when in COUNTED and "amount" not in self.errors and self.cleaned_data["amount"] is None:
            self.add_error("amount", _("This order needs a number."))
        if when == "great_attack" and then in ON_TURN:
            self.add_error("then", _("That condition is about an attack on you, so choose a reaction."))

    @property
    def order(self) -> Order | None:
        """The page hides the stunt of an order that is no attack, so one left there is dropped."""
        row = self.cleaned_data
        stunt = row["stunt"] if row["then"] in TAKE_STUNTS else ""
        return Order(row["when"], row["then"], row["amount"] or 0, stunt or None) if row["when"] else None


class OrderRows:
    def __init__(self, data: Mapping[str, Any] | None, part: Part, combatant: Combatant) -> None:
        martial, book = part.state.rules.martial_arts, part.state.setup.stunts
        padded = [*combatant.standing_orders, *[None] * MAX_ORDERS][:MAX_ORDERS]
        self.forms = [OrderForm(data, place, order, martial, book) for place, order in enumerate(padded)]

    def is_valid(self) -> bool:
        return all(form.is_valid() for form in self.forms)

    @property
    def orders(self) -> list[Order]:
        return [order for form in self.forms if (order := form.order)]


class QueueForm(forms.Form):
    option = forms.ChoiceField(label=_("Next action"), required=False, widget=forms.RadioSelect)
    text = PostField(label=_("Your words (optional)"), rows=3)
    # The latest event when the form was drawn, so that sending it twice does not take two turns.
    seen = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Mapping[str, Any] | None, part: Part, combatant: Combatant) -> None:
        action, state = combatant.queued_action, part.state
        queued = action.option if action else None
        legal = standing_orders.queueable(state, combatant.number)
        initial: dict[str, Any] = {"option": "", "text": combatant.queued_text, "seen": state.seq}
        if queued and stunts.is_legal(state, queued, tuple(legal)):
            initial |= {"option": stunts.plain(queued).key, "stunt": queued.stunt}
        super().__init__(data, initial=initial, auto_id="queue-%s")
        self.fields["stunt"] = _stunt_field(state.setup.stunts)
        self.order_fields(["option", "stunt"])
        self._options = {option.key: option for option in legal}
        as_if_on_turn = replace(
            state, decision=Decision(0, "turn", combatant.number, tuple(legal), legal[0]), agenda=()
        )
        field = self.fields["option"]
        assert isinstance(field, forms.ChoiceField)
        labels = [(one.key, narration.describe_option(part.cast, as_if_on_turn, one)[0]) for one in legal]
        field.choices = [
            ("", _("Nothing: cancel the queued turn") if queued else _("Nothing for now")),
            *labels,
        ]

    @property
    def queued(self) -> Option | None:
        option, stunt = self._options.get(self.cleaned_data["option"]), self.cleaned_data["stunt"]
        return replace(option, stunt=stunt) if option and option.do == "attack" and stunt else option

    @property
    def turn(self) -> NextTurn:
        return NextTurn(self.queued, self.cleaned_data["text"], self.cleaned_data["seen"])
