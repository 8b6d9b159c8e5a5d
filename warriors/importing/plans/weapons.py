"""Plans an import of weapons, and lists the rows of an export.

Weapons are matched by name, in either language. A column that a table lacks is left as it is.
"""

from typing import Any

from campaigns.models import Campaign
from warriors.armoury.selectors import by_name
from warriors.importing.plans.plan import Plan, PlanStep
from warriors.models import Weapon
from warriors.rules.folding import fold
from warriors.tables.problems import UnreadableTable
from warriors.tables.reading import Row
from warriors.tables.weapons import DEFAULTS, KINDS, NAMES, WEAPONS, likely_kind, names_in

COLUMNS = [key for key in WEAPONS.columns if key != "name"]


def plan_weapons(campaign: Campaign, text: str, language: str) -> Plan[Weapon]:
    """Plan the import of a table of weapons. A new weapon's plain `name` is taken to be in `language`."""
    table = WEAPONS.read(text)
    existing = list(campaign.weapons.all())
    named = by_name(existing)
    steps, problems = [], []
    taken: dict[Weapon, int] = {}
    for row in table.rows:
        key = next(iter(names_in(row)))
        found = {named[name] for name in map(fold, names_in(row).values()) if name in named}
        weapon = next(iter(found), None)
        if len(found) > 1:
            problems.append(row.problem("several_weapons", key, names=", ".join(sorted(map(str, found)))))
        elif weapon and taken.setdefault(weapon, row.number) != row.number:
            problems.append(row.problem("name_twice", key, other=taken[weapon]))
        else:
            steps.append(_step(row, weapon, language))
    if problems:
        raise UnreadableTable(problems)
    return Plan(steps, table.ignored, [weapon.pk for weapon in existing], table.skipped)


def weapon_rows(campaign: Campaign, language: str) -> list[list[Any]]:
    spanish = language.startswith("es")
    rows: list[list[Any]] = [[WEAPONS.columns[key].heading(language) for key in COLUMNS]]
    for weapon in campaign.weapons.all():
        words = {
            "kind": KINDS[weapon.kind].split(",")[spanish],
            "retired": format_yes_no(weapon.retired, language),
            "natural": format_yes_no(weapon.natural, language),
        }
        rows.append(list((_values(weapon) | words).values()))
    return rows


def format_yes_no(value: bool, language: str) -> str:
    return ("sí" if language.startswith("es") else "yes") if value else "no"


def _values(weapon: Weapon) -> dict[str, Any]:
    return {key: getattr(weapon, key) for key in COLUMNS}


def _step(row: Row, weapon: Weapon | None, language: str) -> PlanStep[Weapon]:
    values = {key: value for key, value in row.values.items() if value or key not in (*NAMES, "kind")}
    name = values.pop("name", "")
    if not weapon:
        if name and fold(name) not in (fold(values.get(key, "")) for key in NAMES):
            for key in ("name_es", "name_en") if language.startswith("es") else ("name_en", "name_es"):
                if values.setdefault(key, name) == name:
                    break
        values = DEFAULTS | {"kind": likely_kind(row)} | values
    ordered = {key: values[key] for key in COLUMNS if key in values}
    return PlanStep(row, weapon, _values(weapon) if weapon else {}, ordered)
