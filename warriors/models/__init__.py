"""A campaign's armoury and styles, its warriors, and their histories."""

from warriors.models.history import Change
from warriors.models.items import MAX_NAME, Armour, Item, Style, Weapon
from warriors.models.prizes import Prize
from warriors.models.rolls import Attempt, PostRoll, SceneRoll
from warriors.models.warriors import Claim, Injury, Study, Warrior

__all__ = [
    "MAX_NAME",
    "Armour",
    "Attempt",
    "Change",
    "Claim",
    "Injury",
    "Item",
    "PostRoll",
    "Prize",
    "SceneRoll",
    "Study",
    "Style",
    "Warrior",
    "Weapon",
]
