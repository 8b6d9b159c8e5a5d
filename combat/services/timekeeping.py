"""What people may change about the clocks: a campaign's deadlines, one fight's, and their own absence."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_as_referee
from campaigns.accounts.models import User
from campaigns.models import Campaign
from combat.models import Combatant, Fight, Post
from combat.models.clocks import Absence
from combat.selectors.clocks import current_absences, deadlines_of, timed_fights
from combat.services.clocks import check_pace
from combat.services.table import Table, at_table

LONGEST_ABSENCE = 21
ABSENCES_A_YEAR = 4
YEAR = timedelta(days=365)


@transaction.atomic
def set_deadlines(*, user: User, campaign: Campaign, wanted: Mapping[str, Any]) -> None:
    """A wait whose allowance changes starts afresh, so that shortening it takes nobody by surprise."""
    lock_as_referee(user, campaign)
    deadlines = deadlines_of(campaign)
    for name, value in wanted.items():
        setattr(deadlines, name, value)
    deadlines.full_clean()
    deadlines.save()
    for fight in timed_fights().filter(campaign=campaign).order_by("pk"):
        table = Table(None, fight)
        # The next sweep looks again at what the campaign wants done about it.
        fight.overdue = False
        table.save()


def set_pace(*, user: User, fight: Fight, hours: int | None) -> None:
    """With no `hours`, the fight follows its campaign again."""
    with at_table(user, fight) as table:
        table.require_referee()
        check_pace(hours)
        if fight.status not in Fight.OPEN:
            raise ValidationError(_("This fight has no clock."), code="stale")
        if hours == fight.turn_hours:
            raise ValidationError(_("That would change nothing."), code="no_change")
        fight.turn_hours = hours
        allowed = deadlines_of(fight.campaign).turn_hours if hours is None else hours
        table.write(table.part.referee_voice, kind=Post.Kind.NOTICE, act=Post.Act.PACE, about=allowed)


def absences_left(user: User) -> int:
    return max(0, ABSENCES_A_YEAR - user.absences.filter(since__gt=timezone.now() - YEAR).count())


@transaction.atomic
def go_away(*, user: User, days: int) -> None:
    # A turn that holds one of his fights may be writing a row that points at him, and must not wait.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if not 1 <= days <= LONGEST_ABSENCE:
        raise ValidationError(_("An absence lasts from 1 to %(most)d days.") % {"most": LONGEST_ABSENCE})
    if current_absences().filter(user=user).exists():
        raise ValidationError(_("You are away already."), code="stale")
    if not absences_left(user):
        raise ValidationError(_("You have no absence left for now. A referee can still pause a fight."))
    now = timezone.now()
    Absence.objects.create(user=user, since=now, until=now + timedelta(days=days))
    _rewind(user)


@transaction.atomic
def come_back(*, user: User) -> None:
    if current_absences().filter(user=user).update(until=timezone.now()):
        _rewind(user)


def _rewind(user: User) -> None:
    his = Combatant.objects.filter(player=user).values("fight")
    for fight in timed_fights().filter(pk__in=his).order_by("campaign", "pk"):
        Table(None, fight).save()
