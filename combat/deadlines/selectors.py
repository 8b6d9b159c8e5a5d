"""Queries for deadlines and absences."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.members.selectors import refereed_by
from campaigns.models import Campaign
from campaigns.sql.rows import rows_where
from combat.models import Fight
from combat.models.deadlines import Absence, Deadlines


def deadlines_of(campaign: Campaign) -> Deadlines:
    return Deadlines.of(campaign)


def timed_fights() -> QuerySet[Fight]:
    """The open fights to which deadlines apply."""
    return Fight.objects.filter(status__in=Fight.OPEN, campaign__practice=False, campaign__archived=False)


def overdue_players(user: User) -> QuerySet[Fight]:
    """The fights that the user referees where a player is late and the clock only notifies."""
    return Fight.objects.filter(campaign__in=refereed_by(user), overdue=True, waits_for_referee=False)


def current_absences() -> QuerySet[Absence]:
    return Absence.objects.filter(until__gt=timezone.now()).order_by("-until")


def absence_ends(user_id: int) -> list[datetime]:
    """When each of the user's current absences ends."""
    ends = (absence.until for absence in rows_where(Absence, "user_id", [user_id]))
    return sorted((end for end in ends if end > timezone.now()), reverse=True)


def urgency(fight: Fight) -> tuple[bool, datetime]:
    """A sort key: the nearest deadline first, and then whatever has waited longest without one."""
    return not fight.due, fight.due or fight.waiting_since
