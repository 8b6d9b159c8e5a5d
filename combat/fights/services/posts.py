"""Story posts, side posts, edits and read marks. None of them changes a fight's events."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from campaigns.limits.checks import check_text
from campaigns.prose.fields import check_prose
from combat.models import Bookmark, Fight, Post
from combat.models.fights import MAX_TOKEN
from combat.services.aside_notices import announce_aside
from combat.services.checks import (
    require_referee,
    require_under_way,
)
from combat.services.locked_fight import LockedFight
from combat.services.notices import announce_edit, announce_mentions
from combat.services.pipeline import change_fight


def _check_and_find_duplicate(locked: LockedFight, token: str, text: str) -> Post | None:
    """Validate the text, and return the post that the same form already made, if any."""
    if not text.strip():
        raise ValidationError({"text": _("Write something first.")})
    check_prose(text)
    check_text("token", token, MAX_TOKEN)
    return locked.fight.posts.filter(author=locked.user, token=token, text=text).first() if token else None


def post_story(*, user: User, fight: Fight, text: str, token: str = "") -> Post:
    """Add a post with no dice to the main thread, as a player or as the referee."""
    with change_fight(user, fight) as locked:
        part = locked.part
        if not part.may_tell_story:
            raise PermissionDenied(_("Only this fight's players and its referee can do that."))
        if post := _check_and_find_duplicate(locked, token, text):
            return post
        if part.referees and not part.interested:
            return locked.add_post(Post.Voice.REFEREE, None, text, Post.Kind.STORY, token=token)
        return locked.add_post(Post.Voice.PLAYER, part.own[0], text, Post.Kind.STORY, token=token)


def post_narration(*, user: User, fight: Fight, text: str, token: str = "") -> Post:
    """Add a story post in the referee's voice, even if the referee has a warrior in the fight."""
    with change_fight(user, fight) as locked:
        require_referee(locked.part)
        require_under_way(locked.fight)
        return _check_and_find_duplicate(locked, token, text) or locked.add_referee_post(
            text, kind=Post.Kind.STORY, token=token
        )


def post_aside(
    *, user: User, fight: Fight, text: str, private_to: User | None = None, token: str = ""
) -> Post:
    """Add a post to the side thread.

    For a private one, `private_to` is the player who asks or is answered.
    """
    with change_fight(user, fight) as locked:
        part = locked.part
        if not part.may_talk:
            raise PermissionDenied(_("Only members of this campaign can post here."))
        if private_to and private_to != user:
            require_referee(locked.part)
        if post := _check_and_find_duplicate(locked, token, text):
            return post
        post = fight.posts.create(
            kind=Post.Kind.SIDE,
            author=user,
            voice=part.referee_voice if part.referees else Post.Voice.PLAYER,
            text=text,
            private=bool(private_to),
            private_to=private_to,
            token=token,
        )
        announce_aside(part, post)
        announce_mentions(post)
    return post


def edit_post(*, user: User, post: Post, text: str) -> None:
    """Change a post's text, and nothing else. Emptying the text is how a post is removed."""
    with change_fight(user, post.fight) as locked:
        post.refresh_from_db()
        if post.author_id != user.pk or not locked.part.may_talk:
            raise PermissionDenied(_("Only its author can edit a post."))
        if post.hidden:
            raise PermissionDenied(_("These words were hidden by whoever runs this site."))
        if post.is_on_record:
            raise PermissionDenied(_("A reason stays as it was given."))
        check_prose(text)
        if text != post.text:
            post.text, post.edited = text, timezone.now()
            post.save(update_fields=["text", "edited"])
            announce_edit(post)


def mark_read(*, user: User, fight: Fight, number: int) -> None:
    """Record the number of the last post that the user has read."""
    if Bookmark.objects.filter(fight=fight, user=user).update(read=number):
        return
    mark = Bookmark(fight=fight, user=user, read=number)
    Bookmark.objects.bulk_create(
        [mark], update_conflicts=True, update_fields=["read"], unique_fields=["fight", "user"]
    )
