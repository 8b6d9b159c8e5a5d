"""Plans an import of warriors, and lists the rows of an export.

An import adds warriors. It corrects one only while nothing has happened to him since he was imported.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from campaigns.models import Campaign
from warriors.armoury.selectors import by_name
from warriors.importing.plans.plan import Plan, PlanStep
from warriors.importing.plans.weapons import format_yes_no
from warriors.models import Change, Warrior
from warriors.rules.body import CHARACTERISTICS, useless_limbs
from warriors.rules.folding import fold
from warriors.rules.learning import MASTERY
from warriors.rules.sheet import base_skill
from warriors.rules.skills import SKILLS
from warriors.sheets.selectors.numbers import (
    FAULTS,
    RETIRED,
    SLOTS,
    Kit,
    injuries_of,
    prize_faults,
    skills_of,
)
from warriors.sheets.selectors.rosters import all_warriors, players
from warriors.tables import injuries
from warriors.tables.fighters import STATUSES, TALLIES, UNSTATED, WARRIORS
from warriors.tables.problems import Problem, UnreadableTable
from warriors.tables.reading import Row
from warriors.tables.text import tidy

MARTIAL = (*SKILLS, "styles")
_EMPTY_SLOT = ("none", "nothing", "no", "nada", "ninguno", "ninguna")


def values_of(warrior: Warrior) -> dict[str, Any]:
    """A warrior's values, by table column."""
    own = warrior.characteristics
    return {
        **{key: getattr(warrior, key) for key in ("name", "owner", *SLOTS, *TALLIES, "status", "house")},
        **own,
        "attack": max(0, base_skill("attack", own) + warrior.attack_training),
        "defence": max(0, base_skill("defence", own) + warrior.defence_training),
        **{str(skill): value for skill, value in skills_of(warrior, own).items()},
        "injuries": tuple((tidy(hurt.name).strip(), hurt.pinned()) for hurt in injuries_of(warrior)),
        "styles": tuple(warrior.styles.all()),
        "description": tidy(warrior.description).strip(),
        "epitaph": tidy(warrior.epitaph).strip(),
    }


def warrior_rows(campaign: Campaign, language: str) -> list[list[Any]]:
    left_out = ("dead", *(() if campaign.rules.martial_arts else MARTIAL))
    keys = [key for key in WARRIORS.columns if key not in left_out]
    rows: list[list[Any]] = [[WARRIORS.columns[key].heading(language) for key in keys]]
    for warrior in all_warriors(campaign).filter(status__in=STATUSES):
        values = values_of(warrior) | {"id": warrior.pk}
        rows.append([format_cell(key, values[key], language) for key in keys])
    return rows


def format_cell(key: str, value: Any, language: str) -> str | int:
    match key:
        case "injuries":
            return injuries.write(value, language)
        case "styles":
            return "; ".join(style.name.inside(language) for style in value)
        case "status":
            return STATUSES[value].split(",")[language.startswith("es")]
    if isinstance(value, bool):
        return format_yes_no(value, language)
    return value if isinstance(value, int) else str(value or "")


def plan_warriors(campaign: Campaign, text: str, bonus_included: bool) -> Plan[Warrior]:
    table = WARRIORS.read(text)
    present = list(all_warriors(campaign).filter(status__in=STATUSES))
    planner = _Planner(campaign, present, bonus_included)
    names = Counter(fold(row.values["name"]) for row in table.rows)
    steps = [planner.step(row, alone=names[fold(row.values["name"])] == 1) for row in table.rows]
    if problems := [*planner.problems, *_overcrowding(campaign, steps)]:
        raise UnreadableTable(problems)
    unused = [heading for key, (_place, heading) in table.rows[0].places.items() if key in planner.unused]
    return Plan(steps, table.ignored + unused, sorted(warrior.pk for warrior in present), table.skipped)


class _Planner:
    def __init__(self, campaign: Campaign, present: list[Warrior], bonus_included: bool) -> None:
        self.rules, self.bonus_included = campaign.rules, bonus_included
        self.unused = () if self.rules.martial_arts else MARTIAL
        weapons = by_name(campaign.weapons.all())
        self.items: dict[str, dict[str, Any]] = {
            "main": weapons,
            "off": weapons,
            "armour": by_name(campaign.armours.all()),
        }
        self.styles = by_name(campaign.styles.exclude(status__in=campaign.styles.model.UNAPPROVED))
        self.players = {user.username.casefold(): user for user in players(campaign)}
        history = Change.objects.filter(warrior__campaign=campaign).exclude(kind=Change.Kind.IMPORTED)
        self.touched = set(history.values_list("warrior", flat=True))
        self.namesakes: dict[str, list[tuple[Warrior, dict[str, Any]]]] = defaultdict(list)
        for warrior in present:
            self.namesakes[fold(tidy(warrior.name))].append((warrior, values_of(warrior)))
        self.problems: list[Problem] = []

    def step(self, row: Row, *, alone: bool) -> PlanStep[Warrior]:
        values = self._resolve(row)
        namesakes = self.namesakes[fold(values["name"])]
        # He is found by his name, however it is spelt, so the name itself is no change.
        others = {key: value for key, value in values.items() if key != "name"}
        for place, (warrior, before) in enumerate(namesakes):
            if not (step := PlanStep(row, warrior, before, others)).changed:
                del namesakes[place]
                return step
        if not namesakes:
            step = PlanStep(row, None, {}, {"status": Warrior.Status.ACTIVE.value} | values)
        elif not (alone and len(namesakes) == 1 and self._correctable(namesakes[0][0])):
            self.problems.append(row.problem("already_here", "name"))
            return step
        if step.target and self.rules.martial_arts:
            skills = _skills_after(step).items()
            moved = {key: now for key, now in skills if key not in step.values and now != step.before[key]}
            step = replace(step, consequences=moved)
        self.problems += self._faults(step)
        return step

    def _correctable(self, warrior: Warrior) -> bool:
        return warrior.origin == Warrior.Origin.IMPORTED and not (
            warrior.engaged or warrior.pk in self.touched
        )

    def _resolve(self, row: Row) -> dict[str, Any]:
        """Names become the rows that they name. What the table leaves open is dropped."""
        values = {
            key: row.values[key] for key in WARRIORS.columns if key in row.values and key not in self.unused
        }
        values.pop("id", None)
        if values.pop("dead", False):
            values["status"] = Warrior.Status.DEAD.value
        if "owner" in values:
            values["owner"] = self.players.get(values["owner"].casefold(), UNSTATED)
        for slot in values.keys() & set(SLOTS):
            name = fold(values[slot])
            values[slot] = self.items[slot].get(name)
            if name and not values[slot] and name not in _EMPTY_SLOT:
                self.problems.append(row.problem("unknown_item", slot))
        if "styles" in values:
            values["styles"] = self._styles(row)
        if self.bonus_included and values.get("main"):
            for skill in ("attack", "defence"):
                values[skill] -= getattr(values["main"], skill)
                if values[skill] < 0:
                    self.problems.append(row.problem("below_bonus", skill))
        optional = ("owner", "status", *SKILLS)
        return {key: value for key, value in values.items() if key not in optional or value != UNSTATED}

    def _styles(self, row: Row) -> tuple[Any, ...]:
        found = set()
        for written in row.values["styles"]:
            for name in [written] if fold(written) in self.styles else written.split(","):
                if fold(name) in self.styles:
                    found.add(self.styles[fold(name)])
                else:
                    self.problems.append(row.problem("unknown_style", "styles", name.strip()))
        return tuple(sorted(found, key=lambda style: style.pk))

    def _faults(self, step: PlanStep[Warrior]) -> Iterator[Problem]:
        after = step.after
        if after.get("house") and after.get("owner"):
            yield step.row.problem("house_owned", "house")
        touched = {"styles", "martial_arts"}.intersection((*step.changed, *step.consequences))
        if touched and after.get("styles") and _skills_after(step)["martial_arts"] < MASTERY:
            yield step.row.problem("unskilled", "styles", "", least=MASTERY)
        # The dead and the retired keep whatever they last carried.
        if after["status"] != Warrior.Status.ACTIVE:
            return
        useless = useless_limbs(hurt for _name, hurt in after.get("injuries", ()))
        kit = Kit(*map(after.get, SLOTS))
        faults = kit.pinned().faults(self.rules.heaviest_armour, useless)
        faults |= prize_faults(step.target.pk if step.target else None, kit)
        for slot in SLOTS:
            if slot in faults:
                yield step.row.problem("cannot_carry", slot, after[slot], fault=FAULTS[faults[slot]])
            elif slot in step.changed and after[slot] and after[slot].retired:
                yield step.row.problem("cannot_carry", slot, fault=RETIRED)


def _skills_after(step: PlanStep[Warrior]) -> dict[str, int]:
    """His martial skills after the step. One that the row does not give follows his characteristics."""
    skills = skills_of(step.target or Warrior(), characteristics_in(step.after))
    return {key: step.values.get(key, value) for key, value in skills.items()}


def _overcrowding(campaign: Campaign, steps: list[PlanStep[Warrior]]) -> Iterator[Problem]:
    living: Counter[int | None] = Counter(
        campaign.warriors.filter(status__in=Warrior.LIVING).values_list("owner", flat=True)
    )
    moving = [step for step in steps if {"owner", "status"}.intersection(step.changed)]
    living.subtract(step.target.owner_id for step in moving if step.target and step.target.living)
    for step in moving:
        if (owner := step.after.get("owner")) and step.after["status"] == Warrior.Status.ACTIVE:
            living[owner.pk] += 1
            if living[owner.pk] > campaign.max_living_warriors:
                yield step.row.problem("no_room", "owner", owner)


def characteristics_in(values: dict[str, Any]) -> dict[Any, int]:
    return {key: values[key] for key in CHARACTERISTICS}
