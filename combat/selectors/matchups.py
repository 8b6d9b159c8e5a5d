"""What a fight is called, after those who are in it."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from combat.models import Combatant
from combat.selectors import sides

# With more fighters than this, a heading names one of each side and counts the rest.
NAMED = 4


def matchup(combatants: Iterable[Combatant]) -> str:
    fighters = list(combatants)
    if sides.is_free_for_all(fighters):
        return _("Free-for-all: %(names)s") % {"names": _some([one.name for one in fighters], NAMED - 1)}
    teams = [[one.name for one in team] for team in sides.teams_of(fighters).values() if team]
    names = [_some(team, NAMED if len(fighters) <= NAMED else 1) for team in teams]
    return (" " + _("against") + " ").join(names if len(names) > 1 else [*names, _("all comers")])


def _some(names: list[str], most: int) -> str:
    if len(names) <= most + 1:
        return ", ".join(names)
    return _("%(names)s and %(more)d more") % {"names": ", ".join(names[:most]), "more": len(names) - most}
