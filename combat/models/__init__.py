from combat.models import simulations, standings, tournaments
from combat.models.fights import MAX_PHRASE, Bookmark, Combatant, Event, Fight, Post

__all__ = [
    "MAX_PHRASE",
    "Bookmark",
    "Combatant",
    "Event",
    "Fight",
    "Post",
    "simulations",
    "standings",
    "tournaments",
]
