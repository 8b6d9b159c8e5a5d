"""The house rules form. The damage table has spare rows, so that it can grow without JavaScript."""

from functools import partial
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from campaigns.models import Campaign
from campaigns.rules.house_rules import (
    CREATION_DICE,
    MAX_SAME_WEAPON_PARRY_PENALTY,
    DamageModifiers,
    HouseRules,
)
from combat.narration.labels import RULING
from palestra.house_rules.labels import CHOICES, HOUSE_RULES
from palestra.house_rules.services import (
    HIGHEST_TOTAL,
    MAX_ROWS,
    MAX_TRAINING_POINTS,
    check_creation_dice,
    check_damage_modifiers,
)
from warriors.models.labels import TRAIT
from warriors.sheets.fields import DiceField

SPARE_ROWS = 2
NUMBERS = {"same_weapon_parry_penalty": MAX_SAME_WEAPON_PARRY_PENALTY, "training_points": MAX_TRAINING_POINTS}
SWITCHES = ("lethal", "martial_arts", "pinned_can_escape")
PLAIN_RULES = (*NUMBERS, *SWITCHES, *CHOICES)


def _plain_field(key: str, value: Any) -> forms.Field:
    label, explanation = HOUSE_RULES[key]
    shared: dict[str, Any] = {"label": label, "help_text": explanation, "initial": value}
    if key in NUMBERS:
        return forms.IntegerField(min_value=0, max_value=NUMBERS[key], **shared)
    if key in CHOICES:
        return forms.ChoiceField(choices=list(CHOICES[key].items()), **shared)
    return forms.BooleanField(required=False, widget=forms.CheckboxInput({"role": "switch"}), **shared)


class HouseRulesForm(forms.Form):
    def __init__(self, data: QueryDict | None, *, campaign: Campaign) -> None:
        super().__init__(data)
        rules = campaign.rules
        for key in PLAIN_RULES:
            self.fields[key] = _plain_field(key, getattr(rules, key))
        for trait in CREATION_DICE:
            self.fields[f"dice_{trait}"] = DiceField(
                label=TRAIT[trait],
                initial=rules.creation_dice[trait],
                validators=[partial(check_creation_dice, trait)],
            )
        self._add_table(rules.damage_modifiers)
        self.fields["automatic_rulings"] = forms.MultipleChoiceField(
            label=_("Apply the suggestion at once for"),
            choices=[(kind, capfirst(label)) for kind, label in RULING.items()],
            initial=campaign.automatic_rulings,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    def _add_table(self, table: DamageModifiers) -> None:
        # The page that was sent may be older than the stored table, and longer.
        sent = sum(f"up_to_{row}" in self.data for row in range(MAX_ROWS))
        self.row_count = max(sent, min(len(table.rows) + SPARE_ROWS, MAX_ROWS))
        for row in range(self.row_count):
            up_to, dice = table.rows[row] if row < len(table.rows) else (None, None)
            self.fields[f"up_to_{row}"] = forms.IntegerField(
                label=_("Row %(number)d: STR + SIZ up to") % {"number": row + 1},
                initial=up_to,
                min_value=1,
                max_value=HIGHEST_TOTAL,
                required=False,
            )
            self.fields[f"modifier_{row}"] = DiceField(
                label=_("Row %(number)d: dice") % {"number": row + 1}, initial=dice, required=False
            )
        self.fields["step"] = forms.IntegerField(
            label=_("Then, for every further"), initial=table.step, min_value=1, max_value=HIGHEST_TOTAL
        )
        self.fields["further"] = DiceField(label=_("Add these dice"), initial=table.further)

    def creation_dice(self) -> list[forms.BoundField]:
        return [self[f"dice_{trait}"] for trait in CREATION_DICE]

    def table_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"up_to_{row}"], self[f"modifier_{row}"]) for row in range(self.row_count)]

    def clean(self) -> None:
        rows = self._clean_rows()
        if self.errors:
            return
        if not rows:
            self.add_error("up_to_0", _("The table needs at least one row."))
            return
        values = self.cleaned_data
        table = DamageModifiers(tuple(rows), values["step"], values["further"])
        try:
            check_damage_modifiers(table)
        except forms.ValidationError as error:
            self.add_error("further", error)
        self.rules = msgspec.structs.replace(
            HouseRules(**{key: values[key] for key in PLAIN_RULES}),
            creation_dice={trait: values[f"dice_{trait}"] for trait in CREATION_DICE},
            damage_modifiers=table,
        )

    def _clean_rows(self) -> list[tuple[int, str]]:
        rows: list[tuple[int, str]] = []
        for limit, modifier in self.table_rows():
            up_to, dice = self.cleaned_data.get(limit.name), self.cleaned_data.get(modifier.name)
            if limit.errors or modifier.errors or not (up_to or dice):
                continue
            if not (up_to and dice):
                self.add_error(
                    modifier.name if up_to else limit.name, _("Fill in both boxes, or empty both.")
                )
            elif rows and up_to <= rows[-1][0]:
                self.add_error(limit.name, _("Each row must reach higher than the one above it."))
            else:
                rows.append((up_to, dice))
        return rows
