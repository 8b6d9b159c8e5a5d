"""Story posts, side posts, edits and read marks. None of them changes a fight's events."""

from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from campaigns.jobs.services import remake_files
from campaigns.limits.checks import check_text
from campaigns.sql.rows import write
from campaigns.threads.dice import take_dice
from campaigns.threads.writing import CheckedProse
from combat.fights.services.aside_notices import announce_aside
from combat.models import Combatant, Fight, Post
from combat.models.fights import MAX_TOKEN
from combat.services.checks import (
    require_referee,
    require_under_way,
)
from combat.services.locked_fight import LockedFight
from combat.services.notices import announce_edit, announce_mentions
from combat.services.pipeline import change_fight
from combat.services.secrets import announce_secrets, words_and_dice_in, words_in
from warriors.checks.services.dice import roll_dice


def _check_and_find_duplicate(locked: LockedFight, token: str, text: str) -> Post | None:
    """Validate the text, and return the post that the same form already made, if any."""
    if not text.strip():
        raise ValidationError({"text": _("Write something first.")})
    text, _dice = take_dice(text)
    check_text("token", token, MAX_TOKEN)
    same = Q(text=text, text_with_secrets="") | Q(text_with_secrets=text)
    return locked.fight.posts.filter(same, author=locked.user, token=token).first() if token else None


def _add_to_story(
    locked: LockedFight, voice: Post.Voice, speaker: Combatant | None, text: str, token: str
) -> Post:
    words = words_and_dice_in(locked.part, text)
    if not words.private:
        post = locked.add_post(
            voice, speaker, kind=Post.Kind.STORY, words=words, token=token, has_dice=bool(words.dice)
        )
        roll_dice(post, words.dice)
        return post
    follows = locked.fight.thread_length
    return _add_unnumbered(
        locked, words, kind=Post.Kind.STORY, voice=voice, combatant=speaker, about=follows, token=token
    )


def _add_unnumbered(locked: LockedFight, words: CheckedProse, **details: Any) -> Post:
    fight = locked.fight
    post = Post(
        fight=fight, author=locked.user, by_token=locked.by_token, has_dice=bool(words.dice), **details
    )
    words.write_on(post)
    post.private = words.private or bool(post.private_to)
    post.save()
    roll_dice(post, words.dice)
    if post.is_whisper:
        post.readers.set(words.readers)
        fight.has_whispers = locked.is_secret = True
    if post.secret_readers:
        announce_secrets(post)
    return post


def post_story(*, user: User, fight: Fight, text: str, token: str = "") -> Post:
    """Add a post that plays no turn to the main thread, as a player or as the referee.

    One that is all secret is a whisper.
    """
    with change_fight(user, fight) as locked:
        part = locked.part
        if not part.may_tell_story:
            raise PermissionDenied(_("Only this fight's players and its referee can do that."))
        if post := _check_and_find_duplicate(locked, token, text):
            return post
        if part.referees and not part.interested:
            return _add_to_story(locked, Post.Voice.REFEREE, None, text, token)
        return _add_to_story(locked, Post.Voice.PLAYER, part.own[0], text, token)


def post_narration(*, user: User, fight: Fight, text: str, token: str = "") -> Post:
    """Add a story post in the referee's voice, even if the referee has a warrior in the fight."""
    with change_fight(user, fight) as locked:
        require_referee(locked.part)
        require_under_way(locked.fight)
        return _check_and_find_duplicate(locked, token, text) or _add_to_story(
            locked, locked.part.referee_voice, None, text, token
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
        post = _add_unnumbered(
            locked,
            words_and_dice_in(part, text, [private_to.pk] if private_to else None),
            kind=Post.Kind.SIDE,
            voice=part.referee_voice if part.referees else Post.Voice.PLAYER,
            private_to=private_to,
            token=token,
        )
        if not post.is_whisper:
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
            raise PermissionDenied(_("These words were hidden by a referee or by whoever runs this site."))
        if post.is_on_record:
            raise PermissionDenied(_("A reason stays as it was given."))
        if text != post.typed:
            _reword(locked, post, text)
            announce_edit(post)


def _reword(locked: LockedFight, post: Post, text: str) -> None:
    """A private post stays private, and one that everyone has seen stays in view."""
    was_private, open_text, had_secrets = post.private, post.text, bool(post.secret_readers)
    words = words_in(locked.part, text, [post.private_to_id] if post.private_to_id else None, editing=post)
    if post.is_whisper and words.text:
        words = words_in(locked.part, text, list(post.readers.values_list("pk", flat=True)))
    elif post.is_whisper:
        post.readers.set(words.readers)
    words.write_on(post)
    post.private = was_private
    # A change to a secret part alone leaves no mark for the others to see.
    if was_private or post.text != open_text:
        post.edited = timezone.now()
    locked.is_secret = was_private or post.text == open_text
    post.save(update_fields=["text", "text_with_secrets", "secret_readers", "edited"])
    if had_secrets or post.secret_readers or post.is_whisper:
        announce_secrets(post)
        remake_files([locked.fight.campaign])


def mark_read(*, user: User, fight: Fight, number: int) -> None:
    """Record the number of the last post that the user has read."""
    write(
        "INSERT INTO combat_bookmark (fight_id, user_id, read) VALUES (%s, %s, %s)"
        " ON CONFLICT (fight_id, user_id) DO UPDATE SET read = excluded.read",
        fight.pk,
        user.pk,
        number,
    )
