"""A campaign's armoury and styles, its warriors, and their histories."""

from warriors.models.history import Change
from warriors.models.items import MAX_NAME, Armour, Item, Style, Weapon
from warriors.models.warriors import Claim, Injury, Study, Warrior

__all__ = ["MAX_NAME", "Armour", "Change", "Claim", "Injury", "Item", "Study", "Style", "Warrior", "Weapon"]
