"""Starting and ending an absence, during which the player's clocks do not run."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.deadlines.selectors import current_absences, timed_fights
from combat.models import Combatant
from combat.models.deadlines import Absence
from combat.services.pipeline import refresh_wait

LONGEST_ABSENCE = 21


ABSENCES_A_YEAR = 4


YEAR = timedelta(days=365)


def absences_left(user: User) -> int:
    return max(0, ABSENCES_A_YEAR - user.absences.filter(since__gt=timezone.now() - YEAR).count())


@transaction.atomic
def start_absence(*, user: User, days: int) -> None:
    # A turn that has locked one of the user's fights may be inserting a row that refers to the user.
    # `no_key` lets it go on.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if not 1 <= days <= LONGEST_ABSENCE:
        raise ValidationError(_("An absence lasts from 1 to %(most)d days.") % {"most": LONGEST_ABSENCE})
    if current_absences().filter(user=user).exists():
        raise ValidationError(_("You are away already."), code="stale")
    if not absences_left(user):
        raise ValidationError(_("You have no absence left for now. A referee can still pause a fight."))
    now = timezone.now()
    Absence.objects.create(user=user, since=now, until=now + timedelta(days=days))
    _update_clocks(user)


@transaction.atomic
def end_absence(*, user: User) -> None:
    if current_absences().filter(user=user).update(until=timezone.now()):
        _update_clocks(user)


def _update_clocks(user: User) -> None:
    own_fights = Combatant.objects.filter(player=user).values("fight")
    for fight in timed_fights().filter(pk__in=own_fights).order_by("campaign", "pk"):
        refresh_wait(fight)
