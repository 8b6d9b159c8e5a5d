"""Adding, editing and retiring weapons and armours.

Fights have their own copies, and no edit leaves a warrior with a kit that he cannot carry.
"""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_as_referee
from campaigns.accounts.models import User
from campaigns.limits.checks import check_among, check_text
from warriors.armoury.selectors import bearers, by_name
from warriors.models import Armour, Change, Warrior, Weapon, labels
from warriors.rules.folding import fold
from warriors.rules.limits import ITEM_LIMITS, MAX_NAME, MAX_NOTES
from warriors.sheets.selectors.numbers import kit_faults, kit_of
from warriors.sheets.services.changes import record_change
from warriors.sheets.typed_dice import check_dice
from warriors.tables import cells
from warriors.tables.problems import BadCell


@transaction.atomic
def save_item(*, user: User, item: Weapon | Armour, values: Mapping[str, Any]) -> list[Warrior]:
    """Add an unsaved item, or edit a saved one. Return the warriors who had to unequip something."""
    lock_as_referee(user, item.campaign)
    if item.pk:
        item.refresh_from_db()
    for key, value in values.items():
        check_among("values", key, _editable(item))
        setattr(item, key, value)
    _check(item)
    item.save()
    return unequip_unusable(user, item)


@transaction.atomic
def set_retired(*, user: User, item: Weapon | Armour, retired: bool) -> None:
    """Retire an item or restore it. A warrior who carries a retired item keeps it until he unequips it."""
    lock_as_referee(user, item.campaign)
    item.retired = retired
    item.save(update_fields=["retired"])


def unequip_unusable(user: User | None, item: Weapon | Armour) -> list[Warrior]:
    """Unequip what the item's bearers can no longer carry, and return them.

    The caller has the transaction.
    """
    slots = {"armour"} if isinstance(item, Armour) else {"main", "off"}
    affected = []
    for warrior in bearers(item).select_for_update():
        faults = slots.intersection(kit_faults(warrior, kit_of(warrior)))
        # Losing the main weapon may free the other hand, so they go one at a time.
        for slot in sorted(faults):
            if slot in kit_faults(warrior, kit_of(warrior)):
                record_change(warrior, Change.Kind.PUT_DOWN, actor=user, items=[getattr(warrior, slot).name])
                setattr(warrior, slot, None)
        if faults:
            warrior.save(update_fields=faults)
            affected.append(warrior)
    return affected


def _editable(item: Weapon | Armour) -> set[str]:
    return {field.name for field in item._meta.concrete_fields} - {"id", "campaign", "is_prize", "winner"}


def _check(item: Weapon | Armour) -> None:
    if not (item.name_en or item.name_es):
        raise ValidationError(_("Give it a name in at least one language."), code="nameless")
    for key, longest in (("name_en", MAX_NAME), ("name_es", MAX_NAME), ("notes", MAX_NOTES)):
        check_text(key, getattr(item, key), longest)
        try:
            cells.prose(longest)(getattr(item, key))
        except BadCell:
            raise ValidationError(
                {key: _("This has characters that cannot be shown. Type it again.")}
            ) from None
    if isinstance(item, Weapon):
        check_dice("damage", item.damage)
        check_among("kind", item.kind, labels.WEAPON_KIND)
    else:
        check_among("weight", item.weight, labels.ARMOUR_CLASS)
    others = by_name(type(item).objects.filter(campaign=item.campaign).exclude(pk=item.pk))
    errors = {
        key: _("The armoury already has something of that name. It may be among the retired.")
        for key in ("name_en", "name_es")
        if fold(getattr(item, key)) in others
    }
    for key, (least, most) in ITEM_LIMITS.items():
        if not least <= getattr(item, key, least) <= most:
            errors[key] = _("Write a number from %(least)d to %(most)d.") % {"least": least, "most": most}
    if errors:
        raise ValidationError(errors)
