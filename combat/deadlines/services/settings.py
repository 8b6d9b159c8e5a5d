"""Changing a campaign's deadlines, and one fight's hours per turn."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_as_referee
from campaigns.accounts.models import User
from campaigns.limits.checks import check_among
from campaigns.models import Campaign
from combat.challenges.services.proposing import check_turn_hours
from combat.deadlines.selectors import deadlines_of, timed_fights
from combat.models import Fight, Post
from combat.models.deadlines import Deadlines
from combat.services.checks import require_referee
from combat.services.pipeline import change_fight

SETTINGS = {field.name for field in Deadlines._meta.concrete_fields} - {"id", "campaign"}


@transaction.atomic
def set_deadlines(*, user: User, campaign: Campaign, wanted: Mapping[str, Any]) -> None:
    """Save a campaign's deadlines and apply them to its open fights.

    A wait whose allowance changes starts afresh, so that shortening it takes nobody by surprise.
    """
    lock_as_referee(user, campaign)
    deadlines = deadlines_of(campaign)
    for name, value in wanted.items():
        check_among("wanted", name, SETTINGS)
        setattr(deadlines, name, value)
    deadlines.full_clean()
    deadlines.save()
    for fight in timed_fights().filter(campaign=campaign).order_by("pk"):
        with change_fight(None, fight):
            # The next sweep looks again at what the campaign wants done about it.
            fight.overdue = False


def set_turn_hours(*, user: User, fight: Fight, hours: int | None) -> None:
    """Set one fight's hours per turn. With no `hours`, the fight follows its campaign again."""
    with change_fight(user, fight) as locked:
        require_referee(locked.part)
        check_turn_hours(hours)
        if fight.status not in Fight.OPEN:
            raise ValidationError(_("This fight has no clock."), code="stale")
        if hours == fight.turn_hours:
            raise ValidationError(_("That would change nothing."), code="no_change")
        fight.turn_hours = hours
        allowed = deadlines_of(fight.campaign).turn_hours if hours is None else hours
        locked.add_post(locked.part.referee_voice, kind=Post.Kind.NOTICE, act=Post.Act.PACE, about=allowed)
