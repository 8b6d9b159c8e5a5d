from combat.models import clocks, simulations, standings, tournaments
from combat.models.fights import MAX_PHRASE, Bookmark, Combatant, Event, Fight, Post

__all__ = [
    "MAX_PHRASE",
    "Bookmark",
    "Combatant",
    "Event",
    "Fight",
    "Post",
    "clocks",
    "simulations",
    "standings",
    "tournaments",
]
