"""How threads learn of warriors, which belong to a higher app. `warriors/apps.py` fills these in."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet


@dataclass(frozen=True)
class Character:
    """A warrior, as a thread shows him. The house's have no `player_id`."""

    id: int
    name: str
    face: str
    link: str
    player_id: int | None
    house: bool
    living: bool


# A campaign's approved warriors, by name: all of them, or those with the given ids.
characters: Callable[[int, Collection[int] | None], list[Character]]
# The same for the warriors that one user can speak as: his own, and the house's if he is a referee.
playable: Callable[[int, int, bool], list[Character]]
# A subquery of the ids of a user's warriors.
warrior_ids_of: Callable[[int], QuerySet[Any]]
# The usual spelling of a dice expression. It raises a ValidationError for one that cannot be rolled.
clean_dice: Callable[[str], str]
