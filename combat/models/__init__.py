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
