"""A referee's changes to a sheet between fights. Each needs a reason, which goes in the public history."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_as_referee
from campaigns.accounts.models import User
from campaigns.prose.fields import check_prose
from warriors.creation.services.outfitting import check_description, require_name
from warriors.models import Change, Warrior
from warriors.rules.body import CHARACTERISTICS
from warriors.rules.limits import limits_of
from warriors.rules.sheet import base_skill
from warriors.rules.skills import SKILLS, starting_skills
from warriors.sheets.selectors.numbers import skills_of
from warriors.sheets.services.changes import lock_warrior, record_change, require_unengaged


def unhurt_values(warrior: Warrior) -> dict[Any, int]:
    """Every number that can be amended, as it would be with no injury and no equipment."""
    own = warrior.characteristics
    return {
        **{key: own[key] for key in CHARACTERISTICS},
        "attack": max(0, base_skill("attack", own) + warrior.attack_training),
        "defence": max(0, base_skill("defence", own) + warrior.defence_training),
        **(skills_of(warrior, own) if warrior.campaign.rules.martial_arts else {}),
    }


@transaction.atomic
def amend(
    *, user: User, warrior: Warrior, values: Mapping[Any, int], reason: str, name: str | None = None
) -> None:
    """Set a warrior's numbers or name. A skill that is not in `values` follows its characteristics."""
    _lock_and_check(user, warrior, reason)
    before, old_name = unhurt_values(warrior), warrior.name
    for trait, value in values.items():
        least, most = limits_of(trait)
        if trait not in before or not least <= value <= most:
            message = _("Write a number from %(least)d to %(most)d.") % {"least": least, "most": most}
            raise ValidationError({trait: message})
    if name is not None and name != old_name:
        check_description(name, "")
        require_name(name)
        warrior.name = name
    _set_values(warrior, values)
    after = unhurt_values(warrior)
    changes = [[trait, value, after[trait]] for trait, value in before.items() if after[trait] != value]
    if not changes and warrior.name == old_name:
        raise ValidationError(_("That would change nothing."), code="unchanged")
    warrior.save()
    names = [old_name, warrior.name] if warrior.name != old_name else None
    record_change(warrior, Change.Kind.AMENDED, actor=user, note=reason, changes=changes, names=names)


def _set_values(warrior: Warrior, values: Mapping[Any, int]) -> None:
    own = warrior.characteristics
    own.update({key: values[key] for key in CHARACTERISTICS if key in values})
    if "attack" in values:
        warrior.attack_training = values["attack"] - base_skill("attack", own)
    if "defence" in values:
        warrior.defence_training = values["defence"] - base_skill("defence", own)
    starting = starting_skills(own)
    for skill in SKILLS:
        if skill in values:
            warrior.skill_gains[skill] = values[skill] - starting[skill] - warrior.skill_points.get(skill, 0)


@transaction.atomic
def heal(*, user: User, warrior: Warrior, injury_id: int, reason: str) -> None:
    """Mend one injury at once."""
    _lock_and_check(user, warrior, reason)
    mend_injury(user, warrior, injury_id, reason)


def mend_injury(user: User, warrior: Warrior, injury_id: int, reason: str = "") -> None:
    """The caller holds the lock, and has checked who is acting."""
    injury = warrior.injuries.filter(pk=injury_id).exclude(weeks=0).first()
    if not injury:
        raise ValidationError(_("That injury has mended already."), code="stale")
    record_change(
        warrior, Change.Kind.HEALED, actor=user, note=reason, name=injury.name, injury=injury.pinned()
    )
    injury.weeks = 0
    injury.save(update_fields=["weeks"])


def _lock_and_check(user: User, warrior: Warrior, reason: str) -> None:
    lock_as_referee(user, warrior.campaign)
    lock_warrior(warrior)
    require_unengaged(warrior)
    check_prose(reason)
    if not reason.strip():
        raise ValidationError({"reason": _("Give a reason, which everyone will be able to read.")})
