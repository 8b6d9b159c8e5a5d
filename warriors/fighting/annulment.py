"""Reverses a fight's effects on a sheet, exactly or not at all.

The caller has the transaction, and has checked permission.
"""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.access.seats import seat_of
from campaigns.accounts.models import User
from warriors.models import Change, Warrior
from warriors.rules.skills import SKILLS
from warriors.sheets.services.changes import lock_warrior, record_change, require_unengaged

Kind = Change.Kind
Memo = dict[str, Any]
TALLY = {"win": "wins", "loss": "losses", "draw": "draws"}


def memo_before_fight(*, warrior: Warrior, week: bool) -> Memo:
    """What annulment needs and the history lacks: the weapons in hand, and each injury's weeks to go."""
    lock_warrior(warrior)
    return {
        "week": week,
        "hands": [warrior.main_id, warrior.off_id],
        "mending": list(warrior.injuries.filter(weeks__gt=0).values_list("pk", "weeks")),
        "skills": list(warrior.skill_gains),
    }


def check_reversible(*, warrior: Warrior, fight_id: int, memo: Memo) -> None:
    """Raise if something since the fight keeps it from being reversed exactly."""
    require_unengaged(warrior)
    fought = warrior.history.get(kind=Kind.FOUGHT, fight_id=fight_id)
    since = warrior.history.filter(pk__gt=fought.pk)
    if since.filter(kind__in=(Kind.AMENDED, Kind.HEALED)).exists():
        message = _("A referee has changed the sheet of %(name)s since, so it cannot be put back exactly.")
        raise ValidationError(message % {"name": warrior}, code="amended")
    weeks = warrior.weeks - memo["week"]
    if warrior.weeks_spent > weeks or warrior.studies.filter(last_week__gt=weeks).exists():
        message = _("%(name)s has already spent the week that this fight gave.")
        raise ValidationError(message % {"name": warrior}, code="week_spent")


def reverse_fight(
    *, user: User, warrior: Warrior, fight_id: int, memo: Memo, reason: str, post_number: int | None
) -> None:
    """Take a fight's effects off a sheet.

    Rest granted since, and equipment chosen since, stand as if the fight had never been.
    """
    lock_warrior(warrior)
    check_reversible(warrior=warrior, fight_id=fight_id, memo=memo)
    changes = {change.kind: change for change in warrior.history.filter(fight_id=fight_id)}
    fought = changes[Kind.FOUGHT]
    since = list(warrior.history.filter(pk__gt=fought.pk, kind__in=(Kind.RESTED, Kind.EQUIPPED)))
    if tally := TALLY.get(fought.data["result"]):
        setattr(warrior, tally, getattr(warrior, tally) - 1)
    warrior.kills -= fought.data["kills"]
    warrior.injuries.filter(fight_id=fight_id).delete()
    if memo["week"]:
        _take_week_back(warrior, memo, sum(row.data["weeks"] for row in since if row.kind == Kind.RESTED))
    if Kind.PUT_DOWN in changes and not any(row.kind == Kind.EQUIPPED for row in since):
        warrior.main_id, warrior.off_id = memo["hands"]
    if Kind.EXPERIENCE in changes:
        _remove_experience(warrior, changes[Kind.EXPERIENCE].data["trials"], memo)
    if Kind.DIED in changes:
        _revive(warrior)
    warrior.save()
    record_change(
        warrior,
        Kind.ANNULLED,
        actor=user,
        fight_id=fight_id,
        post_number=post_number,
        note=reason,
        rivals=fought.data["rivals"],
    )


def _take_week_back(warrior: Warrior, memo: Memo, rested: int) -> None:
    warrior.weeks -= 1
    for injury, weeks in memo["mending"]:
        warrior.injuries.filter(pk=injury).update(weeks=max(0, weeks - rested))


def _remove_experience(warrior: Warrior, trials: list[dict[str, Any]], memo: Memo) -> None:
    for trial in trials:
        trait, gain = trial["trait"], trial["gain"]
        if trait == "attack":
            warrior.attack_training -= gain
        elif trait == "defence":
            warrior.defence_training -= gain
        elif trait in SKILLS:
            warrior.skill_gains[trait] = warrior.skill_gains.get(trait, 0) - gain
        else:
            warrior.characteristics[trait] -= gain
    gains = warrior.skill_gains.items()
    warrior.skill_gains = {skill: gain for skill, gain in gains if gain or skill in memo["skills"]}


def _revive(warrior: Warrior) -> None:
    # Had he been alive when his player left, he would have retired.
    abandoned = warrior.owner and not seat_of(warrior.owner, warrior.campaign).plays
    warrior.status = Warrior.Status.RETIRED if abandoned else Warrior.Status.ACTIVE
    warrior.epitaph = ""
