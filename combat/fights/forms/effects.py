"""Forms for a list of effects that a referee fills in, one to a row."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from combat.engine.agenda import ComplexAction, Ruling
from combat.engine.effects import FIELDS, MAX_AMOUNT, Effect
from combat.engine.state import MAX_ROUNDS, State
from combat.narration import labels
from combat.selectors.fights import Part
from combat.services.effect_limits import MAX_POINTS, MAX_ROWS, MAX_WEEKS
from warriors.models import MAX_NAME
from warriors.models import labels as models_labels
from warriors.rules.body import Injury

# The row's fields that each kind of effect shows, and that it must have, unless they are `OPTIONAL`.
FIELDS_BY_EFFECT: dict[str, tuple[str, ...]] = {
    **{str(kind): fields for kind, fields in FIELDS.items()},
    "injury": ("on", "location", "kind", "name", "characteristic", "points", "weeks"),
    "reorder": ("on", "place"),
}
OPTIONAL = ("name", "characteristic", "points", "weeks", "rounds")


def _choice(label: Any, choices: Mapping[Any, Any]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, required=False)


def _number(label: Any, least: int, most: int, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, required=False, **options)


def _likely_target(state: State) -> int | None:
    """Whom an effect of the open ruling most likely falls on: whoever came off worse."""
    match state.work:
        case Ruling(kind=kind, who=who, foe=foe):
            return foe if kind.endswith("advantage") else who
        case ComplexAction(proposal=proposal):
            return proposal.action.target
    return None


class EffectForm(forms.Form):
    effect = _choice(_("Effect"), {"": _("None"), **labels.EFFECT})
    on = forms.TypedChoiceField(label=_("On"), coerce=int, empty_value=None, required=False)
    amount = _number(_("Amount"), -MAX_AMOUNT, MAX_AMOUNT)
    hand = _choice(_("Hand"), models_labels.HAND)
    location = _choice(_("Location"), models_labels.LOCATION)
    applies = _choice(
        _("Applies to"), {"attacks": _("attacks"), "reactions": _("reactions"), "both": _("both")}
    )
    lasts = _choice(
        _("Lasts"), {"next": _("one check"), "rounds": _("some rounds"), "fight": _("the whole fight")}
    )
    rounds = _number(_("Rounds"), 1, MAX_ROUNDS)
    kind = _choice(_("Kind"), models_labels.INJURY)
    name = forms.CharField(label=_("Its name"), max_length=MAX_NAME, required=False)
    characteristic = _choice(_("It weakens"), {"": _("nothing"), **models_labels.CHARACTERISTIC})
    points = _number(_("Points lost"), 0, MAX_POINTS)
    weeks = _number(_("Weeks to mend"), 1, MAX_WEEKS, help_text=_("Empty: for good."))
    place = _number(_("Moves to place"), 1, MAX_ROWS)

    def __init__(self, *args: Any, part: Part, unasked: bool = False, **options: Any) -> None:
        super().__init__(*args, **options)
        on = self.fields["on"]
        assert isinstance(on, forms.ChoiceField)
        # A browser opens on the first choice, also in a spare row of a form that has been sent.
        likely = None if unasked else _likely_target(part.state)
        fighters = [(one.id, part.cast.names[one.id]) for one in part.state.fighters if one.has_joined]
        blank = [("", _("Choose one."))] if likely is None else []
        on.choices = [*blank, *sorted(fighters, key=lambda choice: choice[0] != likely)]

    @property
    def groups(self) -> list[tuple[forms.BoundField, str]]:
        """Each field after the first, with the kinds of effect that use it."""
        return [
            (field, " ".join(kind for kind in FIELDS_BY_EFFECT if field.name in FIELDS_BY_EFFECT[kind]))
            for field in self
        ][1:]

    def clean(self) -> None:
        row = self.cleaned_data
        shown = FIELDS_BY_EFFECT.get(row.get("effect", ""), ())
        for name in [name for name in self.errors if name != "effect" and name not in shown]:
            del self.errors[name]
        needed = [name for name in shown if name not in OPTIONAL]
        if "rounds" in shown and row.get("lasts") == "rounds":
            needed.append("rounds")
        if "points" in shown and (row.get("points") or row.get("characteristic")):
            needed += ["points", "characteristic"]
        for name in needed:
            if name not in self.errors and row.get(name) in (None, ""):
                self.add_error(name, _("This effect needs it."))
        if row.get("effect") in ("damage", "heal", "protect") and (row.get("amount") or 0) < 0:
            self.add_error("amount", _("This cannot be negative."))

    def to_effect(self, order: list[int]) -> Effect:
        """The valid row as an engine effect.

        `order` is the order of play, which a change in it updates for the rows that follow.
        """
        row, kind = self.cleaned_data, self.cleaned_data["effect"]
        if kind == "reorder":
            order.remove(row["on"])
            order.insert(row["place"] - 1, row["on"])
            return Effect("reorder", order=tuple(order))
        if kind == "injury":
            lost = row["characteristic"] or None, row["points"] or 0
            return Effect(
                "injury", row["on"], injury=Injury(row["location"], row["kind"], *lost, row["weeks"])
            )
        return Effect(kind, **{name: row[name] for name in FIELDS_BY_EFFECT[kind] if row[name] is not None})


def _as_rows(effect: Effect, order: Sequence[int]) -> list[dict[str, Any]]:
    if effect.effect == "reorder":
        places = sorted(order.index(who) + 1 for who in effect.order)
        return [
            {"effect": "reorder", "on": who, "place": n}
            for who, n in zip(effect.order[:-1], places, strict=False)
        ]
    row = {name: getattr(effect, name) for name in ("effect", *FIELDS[effect.effect])}
    if injury := row.pop("injury", None):
        row |= {name: getattr(injury, name) for name in Injury.__struct_fields__}
    return [row]


class EffectRows:
    """A list of effect forms.

    Rows with no effect chosen are ignored. There is always a spare one, so any list can be built.
    """

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        part: Part,
        auto_id: str,
        suggested: Sequence[Effect] = (),
        unasked: bool = False,
    ) -> None:
        """Effects that are `unasked` answer no ruling, so nothing says whom they are for."""
        self._order = part.state.order
        if data is None:
            initial = [row for effect in suggested for row in _as_rows(effect, self._order)]
        else:
            used = [n + 1 for n in range(MAX_ROWS) if data.get(f"effect{n}-effect")]
            initial = [{}] * max(used, default=0)
        self.forms = [
            EffectForm(data, part=part, unasked=unasked, prefix=f"effect{n}", initial=row, auto_id=auto_id)
            for n, row in enumerate([*initial, {}][:MAX_ROWS])
        ]

    def is_valid(self) -> bool:
        return all([form.is_valid() for form in self.forms])  # noqa: C419 (every row must show its errors)

    @property
    def effects(self) -> tuple[Effect, ...]:
        order = list(self._order)
        return tuple(form.to_effect(order) for form in self.forms if form.cleaned_data["effect"])

    @property
    def injury_names(self) -> list[str]:
        rows = [form.cleaned_data for form in self.forms]
        return [row.get("name", "") for row in rows if row["effect"] == "injury"]
