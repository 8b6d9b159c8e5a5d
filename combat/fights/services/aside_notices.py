"""Notices of a fight's side thread. They share a post's topic with its mentions, so an edit reaches both."""

from datetime import timedelta

from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.notices.models import Kind, Notice
from campaigns.notices.services.notify import Topic, add_notices, withdraw_notices
from campaigns.notices.wording import excerpt
from combat.models import Post
from combat.selectors.fights import Part
from combat.services.notices import referees_in

# Open talk tells a person once in this long, so that a chat is not a letter a line.
QUIET_FOR = timedelta(hours=1)


def announce_aside(part: Part, post: Post) -> None:
    """Tell those for whom a new side post is meant. `part` is its author's."""
    author, fight = post.author, part.fight
    if not author or fight.is_solo:
        return
    if part.referees:
        _withdraw_questions(post)
    if not post.private:
        kind, readers = Kind.ASIDE, _listeners(part)
    elif post.private_to == author:
        kind, readers = Kind.QUESTION, referees_in(fight)
    else:
        kind, readers = Kind.ANSWER, [post.private_to] if post.private_to else []
    data = {"name": author.username, "quote": excerpt(post.text)}
    topic = Topic(fight.campaign, f"post:{post.pk}", post.get_absolute_url(), lambda: data, str(fight.pk))
    add_notices(topic, [(reader, kind) for reader in readers if reader != author])


def _withdraw_questions(reply: Post) -> None:
    """A referee's post answers the private questions of whoever may read it, as on the desk."""
    asked = reply.fight.posts.filter(kind=Post.Kind.SIDE, private=True, voice=Post.Voice.PLAYER)
    if reply.private:
        asked = asked.filter(private_to=reply.private_to)
    if keys := [f"post:{pk}" for pk in asked.values_list("pk", flat=True)]:
        withdraw_notices(*keys)


def _listeners(part: Part) -> list[User]:
    """The fight's players and referees who have not just been told of its talk. Onlookers disturb nobody."""
    if not part.own and not part.referees:
        return []
    fight, players = part.fight, [one.player_id for one in part.combatants]
    people = {*User.objects.filter(pk__in=players, memberships__campaign=fight.campaign), *referees_in(fight)}
    lately = Notice.objects.filter(
        user__in=people, kind=Kind.ASIDE, moment=str(fight.pk), created__gt=timezone.now() - QUIET_FOR
    )
    told = set(lately.filter(read=False, superseded=False).values_list("user", flat=True))
    return [person for person in people if person.pk not in told]
