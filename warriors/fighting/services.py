"""Engages warriors in a fight, and writes its outcome to their sheets.

The caller has the transaction, and has checked permission.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Literal

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from msgspec.structs import asdict

from warriors.downtime.services.rest import pass_weeks
from warriors.downtime.services.training import add_gain
from warriors.models import Change, Warrior
from warriors.rules.body import Injury
from warriors.rules.experience import Trial
from warriors.sheets.selectors.numbers import kit_faults, kit_of
from warriors.sheets.services.changes import lock_warrior, record_change, require_unengaged


@dataclass(frozen=True)
class PostNumbers:
    """The number of the post in which each thing happened. The `injuries` are in the aftermath's order."""

    result: int | None = None
    death: int | None = None
    closing: int | None = None
    injuries: tuple[int | None, ...] = ()


@dataclass(frozen=True)
class FightOutcome:
    """What one fight did to one warrior.

    `injuries` come with their names, which may be empty; each trial with its face and its gain.
    """

    result: Literal["win", "loss", "draw"] | None
    rivals: str
    kills: int = 0
    died: bool = False
    injuries: tuple[tuple[str, Injury], ...] = ()
    experience: tuple[tuple[Trial, int, int], ...] = ()
    week: bool = False
    friendly: bool = False
    posts: PostNumbers = PostNumbers()


def engage(*, warriors: Iterable[Warrior]) -> None:
    """Lock the warriors and mark them as in a fight. Each must be active and free."""
    ordered = sorted(warriors, key=lambda warrior: warrior.pk)
    for warrior in ordered:
        lock_warrior(warrior)
        require_unengaged(warrior)
        if warrior.status != Warrior.Status.ACTIVE:
            message = _("%(name)s is not an active warrior, and cannot fight.") % {"name": warrior}
            raise ValidationError(message, code="not_active")
    _set_engaged(ordered, True)


def release(*, warriors: Iterable[Warrior]) -> None:
    """Mark the warriors as in no fight."""
    _set_engaged(warriors, False)


def record_fight(*, warrior: Warrior, aftermath: FightOutcome, fight_id: int) -> None:
    """Write a fight to a sheet, once. Of a friendly, only the result is kept."""
    lock_warrior(warrior)
    if warrior.history.filter(kind=Change.Kind.FOUGHT, fight_id=fight_id).exists():
        return
    kills = 0 if aftermath.friendly else aftermath.kills
    warrior.engaged = False
    warrior.wins += aftermath.result == "win"
    warrior.losses += aftermath.result == "loss"
    warrior.draws += aftermath.result == "draw"
    warrior.kills += kills
    record_change(
        warrior,
        Change.Kind.FOUGHT,
        fight_id=fight_id,
        post_number=aftermath.posts.result,
        result=aftermath.result,
        rivals=aftermath.rivals,
        kills=kills,
        friendly=aftermath.friendly,
    )
    if not aftermath.friendly:
        _apply_lasting_effects(warrior, aftermath, fight_id)
    warrior.save()


def _set_engaged(warriors: Iterable[Warrior], engaged: bool) -> None:
    for warrior in sorted(warriors, key=lambda warrior: warrior.pk):
        warrior.engaged = engaged
        warrior.save(update_fields=["engaged"])


def _apply_lasting_effects(warrior: Warrior, aftermath: FightOutcome, fight_id: int) -> None:
    # The week goes first, so that it does not advance this fight's own injuries.
    if aftermath.week and not aftermath.died:
        pass_weeks(warrior, 1, fight_id)
    posts = aftermath.posts
    for (name, injury), post_number in zip(
        aftermath.injuries, chain(posts.injuries, repeat(None)), strict=False
    ):
        columns = asdict(injury) | {"characteristic": injury.characteristic or ""}
        warrior.injuries.create(name=name, fight_id=fight_id, post_number=post_number, **columns)
        record_change(
            warrior, Change.Kind.INJURED, fight_id=fight_id, post_number=post_number, name=name, injury=injury
        )
    if aftermath.died:
        warrior.status = Warrior.Status.DEAD
        record_change(warrior, Change.Kind.DIED, fight_id=fight_id, post_number=posts.death)
        return
    unequip_useless_arms(warrior, fight_id)
    if aftermath.experience:
        _add_experience(warrior, aftermath.experience, fight_id, posts.closing)


def unequip_useless_arms(warrior: Warrior, fight_id: int | None = None) -> None:
    """Put down whatever needs a broken or lost arm. The caller saves the warrior."""
    for slot, fault in kit_faults(warrior, kit_of(warrior)).items():
        if fault == "useless_arm":
            record_change(
                warrior, Change.Kind.PUT_DOWN, fight_id=fight_id, items=[getattr(warrior, slot).name]
            )
            setattr(warrior, slot, None)


def _add_experience(
    warrior: Warrior, experience: tuple[tuple[Trial, int, int], ...], fight_id: int, post_number: int | None
) -> None:
    for trial, _face, gain in experience:
        add_gain(warrior, trial.trait, gain)
    trials = [asdict(trial) | {"face": face, "gain": gain} for trial, face, gain in experience]
    record_change(warrior, Change.Kind.EXPERIENCE, fight_id=fight_id, post_number=post_number, trials=trials)
