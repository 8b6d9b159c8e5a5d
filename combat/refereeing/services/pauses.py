"""Pausing and resuming a fight. While it is paused nobody may answer, and no player is waited for."""

from datetime import date, timedelta

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.models import Fight, Post
from combat.models.fights import today
from combat.services.checks import (
    require_referee,
    require_under_way,
)
from combat.services.pipeline import change_fight

LONGEST_PAUSE = timedelta(days=365)


def pause(*, user: User, fight: Fight, until: date, reason: str) -> Post:
    """Pause a fight until the start of the day `until`. Pausing a paused fight moves its date."""
    with change_fight(user, fight) as locked:
        require_referee(locked.part)
        require_under_way(locked.fight)
        if not today() < until <= today() + LONGEST_PAUSE:
            raise ValidationError({"until": _("Choose a day between tomorrow and a year from now.")})
        if until == fight.paused_until:
            raise ValidationError(_("The fight is already paused until that day."), code="no_change")
        post = locked.add_referee_post(reason, kind=Post.Kind.NOTICE, act=Post.Act.PAUSE, until=until)
        fight.pause, fight.paused_until = post, until
    return post


def resume(*, user: User, fight: Fight) -> Post:
    with change_fight(user, fight) as locked:
        require_referee(locked.part)
        if not fight.is_paused:
            raise ValidationError(_("This fight is not paused."), code="no_change")
        fight.pause = fight.paused_until = None
        return locked.add_post(locked.part.referee_voice, kind=Post.Kind.NOTICE, act=Post.Act.RESUME)
