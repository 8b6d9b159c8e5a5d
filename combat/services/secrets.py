"""Secrets in a fight's posts: checking them, and telling those whom they name."""

from collections.abc import Collection
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from campaigns.notices.selectors import referees_of
from campaigns.prose.fields import check_length
from campaigns.prose.secrets import SECRET_TAG, keeping_secrets
from campaigns.threads.dice import refuse_dice_in, take_dice
from campaigns.threads.notices import tell_confidants
from campaigns.threads.writing import CheckedProse, read_words
from combat.models import Combatant, Fight, Post
from combat.selectors.fights import Part, part_in


def words_in(
    part: Part, typed: str, only_for: Collection[int] | None = None, editing: Post | None = None
) -> CheckedProse:
    """Check what the viewer has written. `only_for` are the readers of a post that is private already."""
    refuse_dice_in(typed)
    campaign = part.fight.campaign
    if only_for is None or not SECRET_TAG.search(typed):
        words = read_words(campaign, typed, editing=editing)
    else:
        words = read_words(campaign, typed, private=True, readers=only_for, editing=editing)
    if [] in words.secret_readers and not (part.seat.referees or _impartial_referees(part.fight)):
        message = _("This fight has no impartial referee to read that secret. Name whom it is for.")
        raise ValidationError({"text": message})
    return words


def words_and_dice_in(part: Part, typed: str, only_for: Collection[int] | None = None) -> CheckedProse:
    """As `words_in`, for a new story or side post, which may roll dice."""
    text, dice = take_dice(typed)
    if any(one.secret for one in dice) and not _impartial_referees(part.fight):
        raise ValidationError({"text": _("This fight has no impartial referee to see secret dice.")})
    return replace(words_in(part, text, only_for), dice=dice)


def in_the_open(words: CheckedProse) -> CheckedProse:
    """The same prose for a post that everyone must see, such as a turn, even if all its words are secret."""
    return replace(words, private=False, readers=frozenset())


def words_continuing(part: Part, post: Post, more: str) -> CheckedProse:
    """A turn's prose with `more` after it. Its earlier secrets keep their readers."""
    typed = "\n\n".join(filter(None, (post.typed, more)))
    named = [*post.secret_readers, *words_in(part, more).secret_readers]
    try:
        check_length(typed)
        return _with_known_readers(typed, named)
    except ValidationError as refusal:
        raise ValidationError({"text": refusal}) from None


def queued_words(fighter: Combatant) -> CheckedProse:
    """A queued turn's prose. It is not checked again, since refusing it now would block the rival's turn."""
    return _with_known_readers(fighter.queued_text, fighter.queued_readers or [])


def _with_known_readers(typed: str, named: list[list[int]]) -> CheckedProse:
    return CheckedProse(
        keeping_secrets(typed) if named else typed, typed if named else "", named, False, frozenset()
    )


def announce_secrets(post: Post) -> None:
    fight = post.fight
    if fight.campaign.practice:
        return
    named = set[int]().union(*post.secret_readers)
    if post.is_whisper and post.text:
        named.update(post.readers.values_list("pk", flat=True))
    users = set(User.objects.filter(pk__in=named, memberships__campaign=fight.campaign_id))
    if [] in post.secret_readers:
        users.update(_impartial_referees(fight))
    told = [user for user in users if user.pk != post.author_id]
    tell_confidants(fight.campaign, f"whisper:{post.pk}", post.get_absolute_url(), post, told)


def _impartial_referees(fight: Fight) -> list[User]:
    return [user for user in referees_of(fight.campaign) if part_in(user, fight).reads_all_secrets]
