"""Describes an import's plan as plain text, in the reader's language."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from warriors.importing.plans.plan import PlanStep
from warriors.importing.plans.roster import format_cell
from warriors.rules.words import Words
from warriors.tables.reading import Column
from warriors.tables.weapons import KINDS, NAMES


@dataclass(frozen=True)
class PreviewRow:
    """One row of the preview.

    `facts` has a heading, the old value and the new. `stranger` names a player who is not a member.
    """

    name: str
    new: bool
    facts: list[tuple[str, str | int, str | int]]
    stranger: str
    rehanded: bool


def preview_row(step: PlanStep[Any], columns: Mapping[str, Column], language: str) -> PreviewRow:
    def shown(key: str, value: Any) -> str | int:
        if key == "kind" and value:
            return KINDS[value].split(",")[language.startswith("es")]
        return "" if value is None else format_cell(key, value, language)

    after = step.after
    name = after.get("name") or Words(after.get("name_en", ""), after.get("name_es", "")).inside(language)
    facts = [
        (columns[key].heading(language), shown(key, step.before.get(key)), shown(key, after[key]))
        for key in (*step.changed, *step.consequences)
        if step.target
        or not (after[key] is False or shown(key, after[key]) == "" or (key in NAMES and after[key] == name))
    ]
    stranger = "" if after.get("owner") else step.row.values.get("owner", "")
    return PreviewRow(name, not step.target, facts, stranger, bool(step.target) and "hands" in step.changed)
