"""Works out a sheet's numbers again from its history.

A number that the history does not settle is left out, rather than guessed.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from warriors.models import Change, Warrior
from warriors.rules.body import CHARACTERISTICS
from warriors.rules.sheet import base_skill
from warriors.rules.skills import SKILLS, starting_skills

Kind = Change.Kind
BEGINNINGS = (Kind.ROLLED, Kind.TYPED, Kind.READY_MADE, Kind.IMPORTED)
TRAINED = ("attack", "defence")
TALLY = {"win": "wins", "loss": "losses", "draw": "draws"}


def history_in_force(warrior: Warrior) -> list[Change]:
    """The history's rows, less those of annulled fights."""
    rows = list(warrior.history.all())
    annulled = {row.fight_id for row in rows if row.kind == Kind.ANNULLED} - {None}
    return [row for row in rows if row.fight_id not in annulled]


def sheet_differences(warrior: Warrior, history: list[Change]) -> Iterator[str]:
    yield from _record(warrior, history)
    if (
        any(row.kind == Kind.DIED and row.fight_id for row in history)
        and warrior.status != Warrior.Status.DEAD
    ):
        yield f"status is {warrior.status}, but should be dead"
    # The arena's opponents have no history.
    if beginnings := [row for row in history if row.kind in BEGINNINGS]:
        numbers = _Numbers(beginnings[-1])
        for row in history:
            numbers.follow(row)
        yield from numbers.differences(warrior)


def _record(warrior: Warrior, history: list[Change]) -> Iterator[str]:
    fights = [row.data for row in history if row.kind == Kind.FOUGHT]
    counts = {tally: sum(fight["result"] == result for fight in fights) for result, tally in TALLY.items()}
    # An imported warrior brings a record that his history does not give.
    imported = warrior.origin == Warrior.Origin.IMPORTED
    for tally, due in (counts | {"kills": sum(fight["kills"] for fight in fights)}).items():
        if (stored := getattr(warrior, tally)) < due or (stored > due and not imported):
            yield f"{tally} is {stored}, but should be {'at least ' if imported else ''}{due}"


class _Numbers:
    """`added` has the training in Attack and Defence and the gains in each skill, where they are known."""

    def __init__(self, beginning: Change) -> None:
        data = beginning.data
        self.points: dict[str, int] = {}
        self.added: dict[str, int] = {} if beginning.kind == Kind.IMPORTED else dict.fromkeys(SKILLS, 0)
        if beginning.kind == Kind.ROLLED:
            totals = {roll["trait"]: roll["total"] for roll in data["rolls"]}
            self.own: dict[Any, int] = {key: max(1, totals[key]) for key in CHARACTERISTICS}
            self.added |= {trait: totals[trait] for trait in TRAINED}
        else:
            self.own = {key: data["values"][key] for key in CHARACTERISTICS}
            # The history names a weapon whose bonus was taken off, but not the bonus that it had then.
            if not data.get("included"):
                self.added |= {trait: data["values"][trait] - self._bases()[trait] for trait in TRAINED}

    def _bases(self) -> dict[Any, int]:
        """Each skill without what is `added`."""
        starting = starting_skills(self.own).items()
        martial = {skill: start + self.points.get(skill, 0) for skill, start in starting}
        return {**martial, **{trait: base_skill(trait, self.own) for trait in TRAINED}}

    def follow(self, row: Change) -> None:
        match row.kind:
            case Kind.BROUGHT:
                self.added |= {key: value - self._bases()[key] for key, value in row.data["values"].items()}
            case Kind.POINTS:
                for skill, moved in row.data["points"].items():
                    self.points[skill] = self.points.get(skill, 0) + moved
            case Kind.TRAINED:
                self._gain([row.data])
            case Kind.EXPERIENCE:
                self._gain(row.data["trials"])
            case Kind.AMENDED:
                self._amend({trait: after for trait, _before, after in row.data["changes"]})

    def _gain(self, trials: Iterable[dict[str, Any]]) -> None:
        for trial in trials:
            for numbers in (self.own, self.added):
                if trial["trait"] in numbers:
                    numbers[trial["trait"]] += trial["gain"]

    def _amend(self, totals: dict[str, int]) -> None:
        before = self._bases()
        self.own |= {key: totals[key] for key in CHARACTERISTICS if key in totals}
        for trait, base in self._bases().items():
            if totals.get(trait):
                self.added[trait] = totals[trait] - base
            elif trait in totals or base != before[trait] or base + self.added.get(trait, 0) <= 0:
                # A total of 0 may hide a lower one, and a campaign with no martial arts lists no skills.
                self.added.pop(trait, None)

    def differences(self, warrior: Warrior) -> Iterator[str]:
        added = {
            **warrior.skill_gains,
            "attack": warrior.attack_training,
            "defence": warrior.defence_training,
        }
        for label, stored, due in (
            ("{}", warrior.characteristics, self.own),
            ("what was added to {}", dict.fromkeys(SKILLS, 0) | added, self.added),
            ("the training in {}", dict.fromkeys(SKILLS, 0) | warrior.skill_points, self._all_points()),
        ):
            for key, value in due.items():
                if stored.get(key) != value:
                    yield f"{label.format(key)} is {stored.get(key)}, but should be {value}"

    def _all_points(self) -> dict[str, int]:
        return {skill: self.points.get(skill, 0) for skill in SKILLS}
