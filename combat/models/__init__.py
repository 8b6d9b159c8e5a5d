"""The models of fights, stunts, encounters, deadlines, standings, tournaments and simulations."""

from combat.models import (
    deadlines,
    encounters,
    rolls,
    scene_fights,
    simulations,
    standings,
    stunts,
    tournaments,
)
from combat.models.fights import MAX_PHRASE, Bookmark, Combatant, Event, Fight, Post

__all__ = [
    "MAX_PHRASE",
    "Bookmark",
    "Combatant",
    "Event",
    "Fight",
    "Post",
    "deadlines",
    "encounters",
    "rolls",
    "scene_fights",
    "simulations",
    "standings",
    "stunts",
    "tournaments",
]
