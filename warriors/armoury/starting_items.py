"""Gives a campaign its own copies of the starting weapons, armours and styles."""

from typing import Any

from django.db import transaction
from msgspec.structs import asdict

from campaigns.models import Campaign
from warriors.models import Armour, Style, Weapon
from warriors.rules import equipment
from warriors.rules.lore import LORE
from warriors.rules.styles import STARTING_STYLES


@transaction.atomic
def seed_armoury(*, campaign: Campaign) -> None:
    """Add whichever starting items the campaign lacks. It is safe to repeat."""
    weapons = [
        Weapon(campaign=campaign, key=key, **_columns(weapon))
        for key, weapon in equipment.starting_weapons().items()
    ]
    armours = [
        Armour(campaign=campaign, key=key, **_columns(armour))
        for key, armour in equipment.STARTING_ARMOURS.items()
    ]
    styles = [
        Style(
            campaign=campaign,
            key=key,
            name_en=style.name.en,
            name_es=style.name.es,
            description_en=LORE[key].en,
            description_es=LORE[key].es,
            techniques=style.techniques,
        )
        for key, style in STARTING_STYLES.items()
    ]
    Style.objects.bulk_create(styles, ignore_conflicts=True)
    Weapon.objects.bulk_create(weapons, ignore_conflicts=True)
    Armour.objects.bulk_create(armours, ignore_conflicts=True)


def _columns(item: equipment.Weapon | equipment.Armour) -> dict[str, Any]:
    columns = asdict(item)
    name = columns.pop("name")
    return columns | {"name_en": name.en, "name_es": name.es}
