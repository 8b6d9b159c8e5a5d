"""A player's changes to a warrior's equipment, name and description."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from campaigns.limits.checks import check_among
from campaigns.prose.fields import check_prose
from warriors.models import MAX_NAME, Change, Warrior
from warriors.models.labels import SEX
from warriors.sheets.selectors.numbers import SLOTS, Kit, check_new_kit, kit_of
from warriors.sheets.services.changes import lock_own_warrior, record_change, require_unengaged


@transaction.atomic
def equip(*, user: User, warrior: Warrior, kit: Kit) -> None:
    lock_own_warrior(user, warrior)
    require_unengaged(warrior)
    check_new_kit(warrior, kit)
    if kit != kit_of(warrior):
        if warrior.status == Warrior.Status.SUBMITTED:
            message = _("The equipment stays as it was submitted until a referee answers.")
            raise ValidationError(message, code="submitted")
        warrior.main, warrior.off, warrior.armour = kit.main, kit.off, kit.armour
        warrior.save(update_fields=SLOTS)
        record_change(warrior, Change.Kind.EQUIPPED, actor=user, items=[item.name for item in kit.items])


@transaction.atomic
def set_name_and_description(
    *, user: User, warrior: Warrior, name: str, description: str = "", sex: str | None = None
) -> None:
    lock_own_warrior(user, warrior)
    check_description(name, description)
    if name != warrior.name and warrior.status != Warrior.Status.DRAFT:
        raise ValidationError({"name": _("A name cannot change once the warrior has been submitted.")})
    warrior.name, warrior.description = name, description
    warrior.sex = warrior.sex if sex is None else sex
    check_among("sex", warrior.sex, ("", *SEX))
    warrior.save(update_fields=["name", "description", "sex"])


def require_name(name: str) -> None:
    if not name.strip():
        raise ValidationError({"name": _("A warrior needs a name.")})


def check_description(name: str, description: str) -> None:
    if len(name) > MAX_NAME:
        raise ValidationError({"name": _("A name has at most %(limit)d characters.") % {"limit": MAX_NAME}})
    check_prose(description)
