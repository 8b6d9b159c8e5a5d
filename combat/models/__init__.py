"""The models of fights, deadlines, standings, tournaments and simulations."""

from combat.models import deadlines, simulations, standings, tournaments
from combat.models.fights import MAX_PHRASE, Bookmark, Combatant, Event, Fight, Post

__all__ = [
    "MAX_PHRASE",
    "Bookmark",
    "Combatant",
    "Event",
    "Fight",
    "Post",
    "deadlines",
    "simulations",
    "standings",
    "tournaments",
]
