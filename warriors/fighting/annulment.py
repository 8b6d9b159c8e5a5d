"""Reverses a fight's effects on a sheet, exactly or not at all.

The caller has the transaction, and has checked permission.
"""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.access.seats import seat_of
from campaigns.accounts.models import User
from warriors.fighting.services import unequip_useless_arms
from warriors.models import Change, Warrior, Weapon
from warriors.rules.body import HANDS, Location, useless_limbs
from warriors.rules.skills import SKILLS
from warriors.sheets.selectors.numbers import Kit, kit_faults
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
    rests = warrior.history.filter(pk__gt=fought.pk, kind=Kind.RESTED)
    if tally := TALLY.get(fought.data["result"]):
        setattr(warrior, tally, getattr(warrior, tally) - 1)
    warrior.kills -= fought.data["kills"]
    injuries = warrior.injuries.filter(fight_id=fight_id)
    disabled = useless_limbs(injury.pinned() for injury in injuries)
    injuries.delete()
    if memo["week"]:
        _take_week_back(warrior, memo, sum(rest.data["weeks"] for rest in rests))
    # Without the fight's week, an older fracture may not have mended yet.
    unequip_useless_arms(warrior)
    if Kind.PUT_DOWN in changes:
        _take_up_again(warrior, memo, disabled)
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


def _take_up_again(warrior: Warrior, memo: Memo, disabled: frozenset[Location]) -> None:
    """Give back what the arms that this fight `disabled` put down, where it fits beside what he holds now."""
    held = dict(zip(HANDS, memo["hands"], strict=True))
    for hand, weapon_id in held.items():
        weapon = Weapon.objects.filter(pk=weapon_id).first()
        if not weapon or getattr(warrior, hand) or not disabled.intersection(weapon.pinned().arms(hand)):
            continue
        changed_hands = weapon in (warrior.main, warrior.off) and held["main"] != held["off"]
        kit = Kit(weapon, warrior.off) if hand == "main" else Kit(warrior.main, weapon)
        if not changed_hands and not kit_faults(warrior, kit):
            setattr(warrior, hand, weapon)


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
    # Had he been alive when his player left, or deleted the account, he would have retired.
    played = warrior.house or (warrior.owner and seat_of(warrior.owner, warrior.campaign).plays)
    warrior.status = Warrior.Status.ACTIVE if played else Warrior.Status.RETIRED
    warrior.epitaph = ""
