"""Plain-text summaries of a fight's latest posts, for notices and webhooks. All of it is public."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from combat import narration
from combat.engine import events as ev
from combat.models import Fight, Post
from combat.models.tournaments import Tournament
from combat.narration.clock import clock_act
from combat.selectors.fights import RECAP_POSTS, Part, part_in
from combat.selectors.matchups import name_of
from combat.selectors.thread import events_by_post


@dataclass(frozen=True)
class NewsItem:
    """A post with its events."""

    post: Post
    events: Sequence[ev.Event]

    @property
    def speaker(self) -> str:
        return str(self.post.combatant or self.post.author or "")


def _items(posts: list[Post]) -> list[NewsItem]:
    events = events_by_post(posts)
    return [NewsItem(post, events[post.pk]) for post in posts]


def posts_after(fight: Fight, number: int) -> list[Post]:
    posts = Post.objects.filter(fight=fight, number__gt=number, private=False)
    return list(posts.select_related("author", "combatant").order_by("number"))


def items_after(fight: Fight, number: int) -> list[NewsItem]:
    return _items(posts_after(fight, number))


def latest_posts(part: Part, after: int) -> list[Post]:
    """As `posts_after`, with no query if they are among those that the recap reads."""
    if after < part.fight.thread_length - RECAP_POSTS:
        return posts_after(part.fight, after)
    return [post for post in part.last_posts if (post.number or 0) > after]


def recap(fight: Fight) -> list[NewsItem]:
    return recap_for(part_in(AnonymousUser(), fight))


def recap_for(part: Part) -> list[NewsItem]:
    return _items(recap_posts(part))


def recap_posts(part: Part) -> list[Post]:
    """The last few posts that count, going back no further than the awaited player's own."""
    fight, posts = part.fight, [post for post in part.last_posts if not post.voided_by_id]
    own_places = [
        place for place, post in enumerate(posts) if post.author_id and post.author_id == fight.waits_for_id
    ]
    return (posts[own_places[-1] + 1 :] or posts[-1:]) if own_places else posts


def tournament_name(fight: Fight) -> str:
    """The name of the tournament that the fight is a match of, if any. Nobody proposes those."""
    names = Tournament.objects.filter(matches__fight=fight).values_list("name", flat=True)
    return "" if fight.proposer_id else names.first() or ""


def title_of(part: Part) -> Callable[[], str]:
    """Return what gives the fight's title, with its tournament's, in the active language."""
    tournament = tournament_name(part.fight)
    return lambda: name_of(part.fight, part.combatants) + (f" ({tournament})" if tournament else "")


def summary(part: Part, item: NewsItem) -> str:
    """One line on what a post did. It is empty for a post that is only text."""
    post = item.post
    if post.act == Post.Act.PAUSE and post.until:
        return _("The referee pauses the fight until %(day)s") % {"day": date_format(post.until)}
    acts: dict[str, str] = {
        Post.Act.RESUME: _("The referee ends the pause"),
        Post.Act.DISPUTE: _("%(name)s disputes post %(number)d"),
        Post.Act.DISMISS: _("The referee upholds post %(number)d"),
        Post.Act.UNDO: _("The referee takes the fight back to post %(number)d"),
    }
    if post.act in acts:
        return acts[post.act] % {"name": item.speaker, "number": post.about}
    headline = narration.gist(part.cast, item.events) if item.events else ""
    return f"{clock_act(post, post.combatant)} {headline}".strip()


def status_lines(part: Part) -> list[str]:
    """How the fight ended, or else what is being asked."""
    state, fight = part.state, part.fight
    lines = []
    if state.verdict and fight.status != Fight.Status.ANNULLED:
        lines.append(narration.describe_verdict(part.cast, state.verdict))
    elif state.decision and not fight.is_suspended:
        lines.append(narration.question(part.cast, state))
    return lines
