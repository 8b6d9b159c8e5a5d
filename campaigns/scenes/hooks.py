"""What scenes call in the apps above them, which they may not import. Those apps add to these at start-up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from campaigns.models import Scene, ScenePost
from campaigns.scenes.selectors.access import SceneSeat
from campaigns.threads.dice import TypedDice


@dataclass(frozen=True)
class Card:
    """Something shown under a post. Its template gets `data` as `card`."""

    post_id: int
    template: str
    data: Any


# Each is given the posts on a page that have `has_cards`, and returns the cards that this viewer may see.
cards: list[Callable[[SceneSeat, list[ScenePost]], list[Card]]] = []
# Rolls and stores the dice of a post that has just been saved.
roll_dice: Callable[[ScenePost, Sequence[TypedDice]], None]
# Called under the lock when a scene is closed.
after_closing: list[Callable[[Scene], None]] = []
