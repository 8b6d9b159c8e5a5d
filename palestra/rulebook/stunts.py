"""The tables of stunts and places: a campaign's own, or else those that every campaign starts with."""

from typing import Any

from campaigns.models import Campaign
from combat.engine.checking import SURPRISE
from combat.engine.state import MAX_FIGHTERS
from combat.stunts.selectors import book_of, places_of
from warriors.rules.places import STARTING_PLACES
from warriors.rules.stunts import STARTING_STUNTS


def tables(campaign: Campaign | None) -> dict[str, Any]:
    return {
        "stunts": book_of(campaign) if campaign else STARTING_STUNTS.values(),
        "places": [row.pinned() for row in places_of(campaign)] if campaign else STARTING_PLACES.values(),
        "surprise_penalty": SURPRISE,
        "max_fighters": MAX_FIGHTERS,
    }
