"""Disputes. An open one suspends the fight until a referee settles it."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.models import Post
from combat.services.locked_fight import at_table, require_reason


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
