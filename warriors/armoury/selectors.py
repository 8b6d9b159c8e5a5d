"""Queries for a campaign's weapons and armours."""

from collections.abc import Iterable
from typing import TypeVar

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign
from warriors.models import Armour, Item, Warrior, Weapon
from warriors.rules.equipment import ARMOUR_CLASSES
from warriors.rules.folding import fold

Named = TypeVar("Named", bound=Item)


def weapons(
    campaign: Campaign, keeping: int | None = None, warrior: Warrior | None = None
) -> QuerySet[Weapon]:
    """The common weapons and the `warrior`'s prizes. Of the retired, only the one with id `keeping`."""
    return Weapon.objects.filter(Q(retired=False) | Q(pk=keeping), _open_to(warrior), campaign=campaign)


def armours(
    campaign: Campaign, keeping: int | None = None, warrior: Warrior | None = None
) -> QuerySet[Armour]:
    """The common armours and the `warrior`'s prizes. Of the retired, only the one with id `keeping`."""
    return Armour.objects.filter(Q(retired=False) | Q(pk=keeping), _open_to(warrior), campaign=campaign)


def _open_to(warrior: Warrior | None) -> Q:
    return Q(is_prize=False) | Q(winner=warrior.pk) if warrior and warrior.pk else Q(is_prize=False)


def prize_items(item_model: type[Weapon] | type[Armour], campaign: Campaign) -> list[Weapon | Armour]:
    """The weapons and armours that are prizes, whether won or promised."""
    prizes = campaign.prizes.values(item_model._meta.model_name or "")
    return list(item_model.objects.filter(campaign=campaign, pk__in=prizes).select_related("winner"))


def retired_items(item_model: type[Weapon] | type[Armour], campaign: Campaign) -> list[Weapon | Armour]:
    return list(item_model.objects.filter(campaign=campaign, retired=True, is_prize=False))


def item_in(item_model: type[Weapon] | type[Armour], campaign: Campaign, item_id: int) -> Weapon | Armour:
    """One weapon or armour of the campaign, or 404."""
    item = get_object_or_404(item_model, campaign=campaign, pk=item_id)
    assert isinstance(item, Weapon | Armour)
    return item


def bearers(item: Weapon | Armour) -> QuerySet[Warrior]:
    """The living warriors who carry the item."""
    carrying = Q(armour=item) if isinstance(item, Armour) else Q(main=item) | Q(off=item)
    return Warrior.objects.filter(carrying, status__in=Warrior.LIVING).order_by("pk")


def allowed_armour_classes(campaign: Campaign) -> tuple[str, ...]:
    return ARMOUR_CLASSES[: ARMOUR_CLASSES.index(campaign.rules.heaviest_armour) + 1]


def by_name(items: Iterable[Named]) -> dict[str, Named]:
    """The items by each of their names, folded for case and accents."""
    return {fold(name): item for item in items for name in (item.name_en, item.name_es) if name}
