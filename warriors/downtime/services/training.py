"""Raising the martial skills, with training points or with a week. Weeks are spent in order, once each."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import asdict

from campaigns.accounts.models import User
from warriors.downtime import selectors as downtime
from warriors.models import Change, Warrior, labels
from warriors.rules.skills import SKILLS, TRAINING_CAP
from warriors.sheets.services.changes import (
    lock_own_warrior,
    record_change,
    require_martial,
    require_unengaged,
    roll_die,
)


@transaction.atomic
def spend_points(*, user: User, warrior: Warrior, points: Mapping[str, int]) -> bool:
    """Set a warrior's training points, and say if anything changed.

    `points` is each skill's total, including those spent before.
    """
    lock_own_warrior(user, warrior)
    require_martial(warrior.campaign)
    require_unengaged(warrior)
    if not set(points) <= set(SKILLS):
        raise ValidationError(_("That is not one of the martial skills."), code="unknown_skill")
    before = warrior.skill_points
    moved = {key: value - before.get(key, 0) for key, value in points.items() if value != before.get(key, 0)}
    if not moved:
        return False
    after = {**before, **points}
    errors: dict[str, str] = {}
    for skill, (least, most) in downtime.point_limits(warrior).items():
        named = {"skill": labels.SKILL[skill], "cap": TRAINING_CAP}
        if after.get(skill, 0) < least:
            errors[skill] = _("%(skill)s: points that are spent cannot be taken back.") % named
        elif after.get(skill, 0) > most:
            errors[skill] = _("%(skill)s: training points take no skill past %(cap)d.") % named
    if errors:
        raise ValidationError(errors)
    if (excess := sum(moved.values()) - downtime.points_left(warrior)) > 0:
        message = _("That is more training points than there are: take off %(excess)d.")
        raise ValidationError(message % {"excess": excess}, code="too_many_points")
    warrior.skill_points = after
    warrior.save(update_fields=["skill_points"])
    record_change(warrior, Change.Kind.POINTS, actor=user, points=moved)
    return True


@transaction.atomic
def train(*, user: User, warrior: Warrior, skill: str, week: int) -> Change:
    """Spend a week on a skill, and roll for its gain."""
    lock_for_downtime(user, warrior)
    trial = next(
        (option.trial for option in downtime.training_options(warrior) if option.trial.trait == skill), None
    )
    if not trial:
        raise ValidationError(_("That is not one of the martial skills."), code="unknown_skill")
    spend_weeks(warrior, first=week)
    face = roll_die(trial.sides)
    gain = roll_die(trial.gain_sides) if trial.gain_sides and trial.gains(face) else 0
    add_gain(warrior, skill, gain)
    warrior.save(update_fields=["skill_gains", "attack_training", "defence_training"])
    return record_change(warrior, Change.Kind.TRAINED, actor=user, face=face, gain=gain, **asdict(trial))


def add_gain(warrior: Warrior, trait: str, gain: int) -> None:
    """Raise a skill or a characteristic. The caller saves the warrior."""
    if trait == "attack":
        warrior.attack_training += gain
    elif trait == "defence":
        warrior.defence_training += gain
    elif trait in SKILLS:
        warrior.skill_gains[trait] = warrior.skill_gains.get(trait, 0) + gain
    else:
        warrior.characteristics[trait] += gain


def lock_for_downtime(user: User, warrior: Warrior) -> None:
    """Lock the user's warrior, and check that he is active, in no fight and in a martial campaign."""
    lock_own_warrior(user, warrior)
    require_martial(warrior.campaign)
    require_unengaged(warrior)
    if warrior.status != Warrior.Status.ACTIVE or warrior.campaign.practice:
        raise ValidationError(_("Only an approved warrior of a campaign has downtime."), code="not_active")


def spend_weeks(warrior: Warrior, *, first: int, weeks: int = 1) -> None:
    """Mark weeks as spent.

    `first` is the week that the player was offered, so that a form sent twice spends nothing more.
    """
    require_week(first, warrior.weeks_spent + 1)
    if warrior.weeks_left < weeks:
        message = _("There are not enough unspent weeks: this takes %(weeks)d.") % {"weeks": weeks}
        raise ValidationError(message, code="no_weeks")
    warrior.weeks_spent += weeks
    warrior.save(update_fields=["weeks_spent"])


def require_week(named: int, due: int) -> None:
    if named < due:
        raise ValidationError(_("That week is already spent."), code="week_spent")
    if named > due:
        raise ValidationError(_("That week has not come yet."), code="no_weeks")
