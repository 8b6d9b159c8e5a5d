"""What a fight is called: its fighters' names, after the title that a referee gave it."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from combat.models import Combatant, Fight
from combat.selectors import sides

# With more fighters than this, a heading names one of each side and counts the rest.
MAX_NAMES = 4


def name_of(fight: Fight, combatants: Iterable[Combatant]) -> str:
    """Such as "The Ford · Ana against Bruno"."""
    return " · ".join(filter(None, (fight.title, matchup(combatants))))


def matchup(combatants: Iterable[Combatant]) -> str:
    """Who fights whom, such as "Ana against Bruno"."""
    fighters = [one for one in combatants if not one.absent]
    if sides.is_free_for_all(fighters):
        return _("Free-for-all: %(names)s") % {
            "names": _abbreviated([one.name for one in fighters], MAX_NAMES - 1)
        }
    teams = [[one.name for one in team] for team in sides.teams_of(fighters).values() if team]
    names = [_abbreviated(team, MAX_NAMES if len(fighters) <= MAX_NAMES else 1) for team in teams]
    return (" " + _("against") + " ").join(names if len(names) > 1 else [*names, _("all comers")])


def _abbreviated(names: list[str], most: int) -> str:
    if len(names) <= most + 1:
        return ", ".join(names)
    return _("%(names)s and %(more)d more") % {"names": ", ".join(names[:most]), "more": len(names) - most}
