"""Experience rolls, after a fight or a week of training."""

from collections.abc import Iterable

from msgspec import Struct

from warriors.rules.body import Characteristic, Injury
from warriors.rules.sheet import Sheet, after_injuries, base_skill
from warriors.rules.skills import DIFFICULTY, SKILLS, Difficulty, Skill, starting_skills

IMPROVING: tuple[Characteristic, ...] = ("str", "con", "dex")
GAIN_DIE: dict[Difficulty, int] = {"easy": 8, "medium": 6, "hard": 4}
ALWAYS_GAINS = 96


class Trial(Struct, frozen=True):
    """A die of `sides` that must show more than `against`. It gains a die of `gain_sides`, or else 1."""

    trait: str
    against: int
    sides: int
    gain_sides: int | None = None

    def gains(self, face: int) -> bool:
        return face > self.against or (self.trait in SKILLS and face >= ALWAYS_GAINS)


def skill_trial(skill: Skill, value: int) -> Trial:
    return Trial(skill, value, 100, GAIN_DIE[DIFFICULTY[skill]])


def trials_after_fight(sheet: Sheet, injuries: Iterable[Injury], checked: Iterable[str]) -> list[Trial]:
    """Every roll that a survivor makes. The points that this fight's `injuries` cost count already."""
    now = after_injuries(sheet.characteristics, injuries)
    trials = [Trial(key, now[key], 20) for key in IMPROVING]
    for skill, value in (("attack", sheet.attack), ("defence", sheet.defence)):
        lost = base_skill(skill, sheet.characteristics) - base_skill(skill, now)
        trials.append(Trial(skill, value - lost, 100, 6))
    practised = set(checked)
    if practised & {"brawl_attack", "brawl_parry", "grapple"}:
        practised.add("martial_arts")
    before, after = starting_skills(sheet.characteristics), starting_skills(now)
    return trials + [
        skill_trial(key, max(0, sheet.skills[key] - before[key] + after[key]))
        for key in SKILLS
        if key in practised
    ]
