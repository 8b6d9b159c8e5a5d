"""A campaign's weapons and armours."""

from collections.abc import Iterable
from typing import TypeVar

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign
from warriors.models import Armour, Item, Warrior, Weapon
from warriors.rules.equipment import ARMOUR_CLASSES
from warriors.rules.folding import fold


def weapons(campaign: Campaign, keeping: int | None = None) -> QuerySet[Weapon]:
    """Those that can be chosen, with the one that is already in hand even if it is retired."""
    return Weapon.objects.filter(Q(retired=False) | Q(pk=keeping), campaign=campaign)


def armours(campaign: Campaign, keeping: int | None = None) -> QuerySet[Armour]:
    return Armour.objects.filter(Q(retired=False) | Q(pk=keeping), campaign=campaign)


def retired(rack: type[Weapon] | type[Armour], campaign: Campaign) -> list[Weapon | Armour]:
    return list(rack.objects.filter(campaign=campaign, retired=True))


def item_in(rack: type[Weapon] | type[Armour], campaign: Campaign, item_id: int) -> Weapon | Armour:
    item = get_object_or_404(rack, campaign=campaign, pk=item_id)
    assert isinstance(item, Weapon | Armour)
    return item


def bearers(item: Weapon | Armour) -> QuerySet[Warrior]:
    carrying = Q(armour=item) if isinstance(item, Armour) else Q(main=item) | Q(off=item)
    return Warrior.objects.filter(carrying, status__in=Warrior.LIVING).order_by("pk")


def allowed_armour_classes(campaign: Campaign) -> tuple[str, ...]:
    return ARMOUR_CLASSES[: ARMOUR_CLASSES.index(campaign.rules.heaviest_armour) + 1]


Named = TypeVar("Named", bound=Item)


def by_name(items: Iterable[Named]) -> dict[str, Named]:
    return {fold(name): item for item in items for name in (item.name_en, item.name_es) if name}
