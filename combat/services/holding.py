"""Pauses and disputes. Either one holds the fight: nobody may answer, and no player is waited for."""

from datetime import date, timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.models import Fight, Post
from combat.models.fights import today
from combat.selectors.corrections import lapsed_pauses
from combat.services.table import Table, at_table, require_reason

LONGEST_PAUSE = timedelta(days=365)


def pause(*, user: User, fight: Fight, until: date, reason: str) -> Post:
    """Play goes on as `until` begins. Pausing a paused fight moves its date."""
    with at_table(user, fight) as table:
        table.require_referee()
        table.require_under_way()
        if not today() < until <= today() + LONGEST_PAUSE:
            raise ValidationError({"until": _("Choose a day between tomorrow and a year from now.")})
        if until == fight.paused_until:
            raise ValidationError(_("The fight is already paused until that day."), code="no_change")
        post = table.rule(reason, kind=Post.Kind.NOTICE, act=Post.Act.PAUSE, until=until)
        fight.pause, fight.paused_until = post, until
    return post


def resume(*, user: User, fight: Fight) -> Post:
    with at_table(user, fight) as table:
        table.require_referee()
        if not fight.is_paused:
            raise ValidationError(_("This fight is not paused."), code="no_change")
        fight.pause = fight.paused_until = None
        return table.write(table.part.referee_voice, kind=Post.Kind.NOTICE, act=Post.Act.RESUME)


def resume_due() -> int:
    """Bring up to date the rows of fights whose pause has run out, and say how many there were."""
    due = sorted(lapsed_pauses(), key=lambda fight: fight.pk)
    for fight in due:
        with transaction.atomic():
            Table(None, fight).save()
    return len(due)


def dispute(*, user: User, post: Post, reason: str) -> Post:
    with at_table(user, post.fight) as table:
        post.refresh_from_db(fields=["voided_by", "stands_to", "dismissed"])
        if not table.part.interested:
            raise PermissionDenied(_("Only this fight's players can dispute a post."))
        table.require_under_way()
        if obstacle := table.part.obstacle_to_dispute(post):
            raise ValidationError(obstacle, code="no_dispute")
        require_reason(reason)
        notice = table.fight.dispute = table.write(
            Post.Voice.PLAYER,
            table.part.interested[0],
            reason,
            Post.Kind.NOTICE,
            act=Post.Act.DISPUTE,
            about=post.number,
        )
    return notice


def dismiss_dispute(*, user: User, post: Post, reason: str) -> Post:
    """`post` is the one disputed. It stands, and cannot be disputed again."""
    with at_table(user, post.fight) as table:
        table.require_referee()
        fight = table.fight
        if not fight.dispute or fight.dispute.about != post.number:
            raise ValidationError(_("That dispute has been settled already."), code="stale")
        fight.dispute = None
        fight.posts.filter(pk=post.pk).update(dismissed=True)
        return table.rule(reason, kind=Post.Kind.NOTICE, act=Post.Act.DISMISS, about=post.number)
