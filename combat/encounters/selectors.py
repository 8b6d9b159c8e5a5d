"""Who may be called to a fight under way, and which calls wait for an answer."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.challenges.selectors import PLAYED
from combat.engine.state import MAX_FIGHTERS
from combat.models import Fight
from combat.models.encounters import Summons
from combat.models.tournaments import Match
from combat.selectors import sides
from combat.selectors.fights import Part
from warriors.models import Warrior
from warriors.sheets.selectors.rosters import all_warriors


def summonses_for(user: User) -> QuerySet[Summons]:
    return Summons.objects.filter(player=user).select_related("warrior", "fight__campaign")


def available_warriors(fight: Fight) -> QuerySet[Warrior]:
    """The warriors who are in no fight, and those whose call to this one was undone."""
    absent = fight.combatants.filter(absent=True).values("warrior")
    active = all_warriors(fight.campaign).filter(PLAYED, status=Warrior.Status.ACTIVE)
    return active.filter(Q(engaged=False) | Q(pk__in=absent)).order_by("house", "name", "pk")


def side_names(part: Part) -> dict[str, str]:
    """Each side that a reinforcement may join, named after its first fighter."""
    names: dict[str, str] = {}
    for one in part.combatants:
        if not one.absent and one.side not in names:
            mark = sides.TEAMS[one.side][0] if one.side in sides.TEAMS else ""
            names[one.side] = (mark + " " + _("With %(name)s") % {"name": one.name}).strip()
    return names


def places_left(part: Part) -> int:
    """A call that waits for its answer keeps a place."""
    taken = sum(not one.absent for one in part.combatants) + part.fight.summonses.count()
    return max(0, MAX_FIGHTERS - taken)


def obstacle_to_reinforcements(part: Part) -> str:
    """Why nobody can be brought into the fight now, or an empty string."""
    if part.fight.status != Fight.Status.LIVE:
        return _("This fight is not under way.")
    if Match.objects.filter(fight=part.fight).exists():
        return _("A tournament's match takes no reinforcements.")
    if part.state.round == part.fight.round_limit:
        return _("This is the last round, so nobody would arrive in time.")
    return ""


def calls_shown_in(part: Part) -> list[Summons]:
    """One who fights in it already is shown a call only on Home, which spares each of his turns a query."""
    if not all(one.absent for one in part.own):
        return []
    return list(part.fight.summonses.filter(player=part.viewer.pk or 0).select_related("warrior"))
