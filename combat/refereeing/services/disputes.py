"""Opening and dismissing disputes. An open one suspends the fight until a referee answers it."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.models import Post
from combat.services.checks import (
    require_reason,
    require_referee,
    require_under_way,
)
from combat.services.pipeline import change_fight


def dispute(*, user: User, post: Post, reason: str) -> Post:
    """Open a player's dispute of a post."""
    with change_fight(user, post.fight) as locked:
        post.refresh_from_db(fields=["voided_by", "stands_to", "dismissed"])
        if not locked.part.interested:
            raise PermissionDenied(_("Only this fight's players can dispute a post."))
        require_under_way(locked.fight)
        if obstacle := locked.part.obstacle_to_dispute(post):
            raise ValidationError(obstacle, code="no_dispute")
        require_reason(reason)
        notice = locked.fight.dispute = locked.add_post(
            Post.Voice.PLAYER,
            locked.part.interested[0],
            reason,
            Post.Kind.NOTICE,
            act=Post.Act.DISPUTE,
            about=post.number,
        )
    return notice


def dismiss_dispute(*, user: User, post: Post, reason: str) -> Post:
    """Dismiss the dispute of `post`, which then stands and cannot be disputed again."""
    with change_fight(user, post.fight) as locked:
        require_referee(locked.part)
        fight = locked.fight
        if not fight.dispute or fight.dispute.about != post.number:
            raise ValidationError(_("That dispute has been settled already."), code="stale")
        fight.dispute = None
        fight.posts.filter(pk=post.pk).update(dismissed=True)
        return locked.add_referee_post(reason, kind=Post.Kind.NOTICE, act=Post.Act.DISMISS, about=post.number)
