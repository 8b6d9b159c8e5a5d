"""A campaign's deadlines, and who is away."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.members.selectors import refereed_by
from campaigns.models import Campaign
from combat.models import Fight
from combat.models.deadlines import Absence, Deadlines


def deadlines_of(campaign: Campaign) -> Deadlines:
    return Deadlines.objects.filter(campaign=campaign).first() or Deadlines(campaign=campaign)


def timed_fights() -> QuerySet[Fight]:
    return Fight.objects.filter(status__in=Fight.OPEN, campaign__practice=False, campaign__archived=False)


def overdue_players(user: User) -> QuerySet[Fight]:
    """In the campaigns that he referees, the fights where the clock has left a late player to him."""
    return Fight.objects.filter(campaign__in=refereed_by(user), overdue=True, waits_for_referee=False)


def current_absences() -> QuerySet[Absence]:
    return Absence.objects.filter(until__gt=timezone.now()).order_by("-until")


def returns_of(user_id: int) -> list[datetime]:
    return list(current_absences().filter(user=user_id).values_list("until", flat=True))


def urgency(fight: Fight) -> tuple[bool, datetime]:
    """Sorts the nearest deadline first, and then whatever has waited longest without one."""
    return not fight.due, fight.due or fight.waiting_since
