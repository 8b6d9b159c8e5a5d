"""Reads which fighters can be given orders."""

from django.db.models import QuerySet

from campaigns.accounts.models import User
from combat.models import Combatant, Fight
from combat.selectors.states import state_of


def taking_orders(user: User) -> list[Combatant]:
    """The user's fighters who are on their feet in a fight under way, apart from practice duels."""
    live: QuerySet[Combatant] = user.combats.filter(
        fight__status=Fight.Status.LIVE, fight__campaign__practice=False, fight__campaign__archived=False
    )
    fighters = live.select_related("fight__campaign").order_by("fight", "number")
    return [one for one in fighters if state_of(one.fight).fighters[one.number].standing]
