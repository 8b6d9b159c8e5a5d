"""The sides of a fight, and which of them still have room. It reads only the places and who has them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from django.utils.translation import gettext_lazy as _

from combat.models import Combatant, Fight

MAX_FIGHTERS = 12
DUEL = 2
# A team has a shape and a name as well as a colour.
TEAMS = {
    "red": ("▲", _("Red team")),
    "blue": ("●", _("Blue team")),
    "green": ("■", _("Green team")),
    "gold": ("◆", _("Gold team")),
}
RED, BLUE = "red", "blue"
ALONE = "alone"


@dataclass(frozen=True)
class Side:
    """A side's fighters and its free places.

    The fighters of a free-for-all are listed together, under the key `ALONE`.
    """

    key: str
    fighters: list[Combatant]
    room: int

    @property
    def label(self) -> str:
        return label(self.key) or str(_("Free-for-all"))


def label(side: str) -> str:
    return "{} {}".format(*TEAMS[side]) if side in TEAMS else ""


def is_free_for_all(combatants: Sequence[Combatant]) -> bool:
    return any(one.side not in TEAMS for one in combatants)


def lone_side(combatants: Sequence[Combatant]) -> str:
    """An unused side key for a new fighter in a free-for-all."""
    taken = {one.side for one in combatants}
    return next(side for n in count(1) if (side := f"{ALONE}-{n}") not in taken)


def teams_of(combatants: Sequence[Combatant]) -> dict[str, list[Combatant]]:
    teams = {key: [one for one in combatants if one.side == key] for key in TEAMS}
    return {key: team for key, team in teams.items() if team or key in (RED, BLUE)}


def open_teams(teams: dict[str, list[Combatant]]) -> list[str]:
    """The teams that take volunteers. A team of house warriors takes none, unless there is no other."""
    return [key for key, team in teams.items() if not team or not all(one.house for one in team)] or [*teams]


def line_up(fight: Fight, combatants: Sequence[Combatant]) -> list[Side]:
    """Each side, with its fighters and its free places."""
    if is_free_for_all(combatants):
        return [Side(ALONE, list(combatants), fight.places - len(combatants))]
    places = fight.team_places or dict.fromkeys((RED, BLUE), fight.places // 2)
    teams = {key: [one for one in combatants if one.side == key] for key in TEAMS if key in places}
    return [Side(key, team, places[key] - len(team)) for key, team in teams.items()]


def team_places(combatants: Sequence[Combatant], each: int | None = None) -> dict[str, int]:
    """The places of each team: one for each of its fighters, or `each` if it takes volunteers."""
    if is_free_for_all(combatants):
        return {}
    teams = teams_of(combatants)
    places = {key: len(team) for key, team in teams.items() if team}
    return places | dict.fromkeys(open_teams(teams), each) if each else places
