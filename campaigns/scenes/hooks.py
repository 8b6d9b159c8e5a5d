"""What scenes call in the apps above them, which they may not import. Those apps add to these at start-up."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from campaigns.models import ScenePost
from campaigns.scenes.selectors.access import SceneSeat


@dataclass(frozen=True)
class Card:
    """Something shown under a post. Its template gets `data` as `card`."""

    post_id: int
    template: str
    data: Any


# Each is given the posts on a page that have `has_cards`, and returns the cards that this viewer may see.
cards: list[Callable[[SceneSeat, list[ScenePost]], list[Card]]] = []
