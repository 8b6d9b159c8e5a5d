"""Applies an import, whole or not at all, and only while it still does exactly what its preview showed."""

from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import asdict

from campaigns.access.locks import lock_as_referee
from campaigns.accounts.models import User
from campaigns.limits.checks import check_among
from campaigns.models import Campaign
from warriors.armoury.services import unequip_unusable
from warriors.importing.plans.plan import Plan, PlanStep
from warriors.importing.plans.roster import characteristics_in, plan_warriors
from warriors.importing.plans.weapons import plan_weapons
from warriors.models import Change, Claim, Warrior, Weapon
from warriors.rules.sheet import base_skill
from warriors.rules.skills import SKILLS, starting_skills
from warriors.sheets.selectors.numbers import SLOTS
from warriors.sheets.services.changes import record_change, settle_loss
from warriors.sheets.services.notices import announce_status, announce_transfer
from warriors.tables.fighters import TALLIES

_COPIED = ("name", "owner", *SLOTS, *TALLIES, "status", "house", "description", "epitaph")
_ENDINGS: dict[str, Change.Kind] = {
    Warrior.Status.DEAD: Change.Kind.DIED,
    Warrior.Status.RETIRED: Change.Kind.RETIRED,
}


@transaction.atomic
def import_weapons(
    *, user: User, campaign: Campaign, text: str, language: str, fingerprint: str
) -> Plan[Weapon]:
    """Apply a previewed table of weapons. Raises `UnreadableTable` if it does not fit the campaign now."""
    lock_as_referee(user, campaign)
    check_among("language", language, dict(settings.LANGUAGES))
    plan = plan_weapons(campaign, text, language)
    _require_as_shown(plan, fingerprint)
    for step in plan.effective_steps:
        weapon = step.target or Weapon(campaign=campaign)
        for key in step.changed:
            setattr(weapon, key, step.values[key])
        weapon.save()
    # Only once all are saved, so that nobody is judged against a half-changed armoury.
    for step in plan.effective_steps:
        if step.target and {"hands", "natural"}.intersection(step.changed):
            unequip_unusable(user, step.target)
    return plan


@transaction.atomic
def import_warriors(
    *, user: User, campaign: Campaign, text: str, bonus_included: bool, fingerprint: str
) -> Plan[Warrior]:
    """Apply a previewed table of warriors. Raises `UnreadableTable` if it does not fit the campaign now."""
    lock_as_referee(user, campaign)
    plan = plan_warriors(campaign, text, bonus_included)
    _require_as_shown(plan, fingerprint)
    for step in plan.effective_steps:
        _save_warrior(user, campaign, step)
    return plan


def _require_as_shown(plan: Plan[Any], fingerprint: str) -> None:
    if not plan.effective_steps:
        raise ValidationError(_("All of this has been imported already."), code="stale")
    if plan.fingerprint != fingerprint:
        message = _(
            "The campaign has changed since that preview, so nothing was imported. Check this new one."
        )
        raise ValidationError(message, code="stale")


def _save_warrior(user: User, campaign: Campaign, step: PlanStep[Warrior]) -> None:
    after = step.after
    warrior = step.target or Warrior(campaign=campaign, origin=Warrior.Origin.IMPORTED)
    for key in after.keys() & _COPIED:
        setattr(warrior, key, after[key])
    warrior.characteristics = own = characteristics_in(after)
    warrior.attack_training = after["attack"] - base_skill("attack", own)
    warrior.defence_training = after["defence"] - base_skill("defence", own)
    starting = starting_skills(own)
    warrior.skill_gains |= {key: step.values[key] - starting[key] for key in SKILLS if key in step.values}
    warrior.came_trained = bool(warrior.skill_gains)
    warrior.save()
    if "styles" in step.changed:
        warrior.styles.set(after["styles"])
    if "injuries" in step.changed:
        warrior.injuries.all().delete()
        for name, injury in after["injuries"]:
            warrior.injuries.create(
                name=name, **asdict(injury) | {"characteristic": injury.characteristic or ""}
            )
    record_change(
        warrior,
        Change.Kind.IMPORTED,
        actor=user,
        again=bool(step.target),
        values={**own, "attack": after["attack"], "defence": after["defence"]},
    )
    if step.target:
        _follow_up_correction(user, warrior, step)


def _follow_up_correction(user: User, warrior: Warrior, step: PlanStep[Warrior]) -> None:
    """A row that changes a warrior's player or status has the effects of a transfer, retirement or death."""
    if "owner" in step.changed:
        warrior.allows_ambush = False
        warrior.save(update_fields=["allows_ambush"])
        Claim.objects.filter(warrior=warrior).delete()
        announce_transfer(warrior, step.before["owner"], user, "")
    if "status" in step.changed:
        announce_status(warrior, user)
    if "status" in step.changed and warrior.status in _ENDINGS:
        settle_loss(warrior, _ENDINGS[warrior.status])
    elif "owner" in step.changed:
        settle_loss(warrior, Change.Kind.TRANSFERRED)
