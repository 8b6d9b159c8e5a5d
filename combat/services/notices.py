"""Notifies people about a fight.

Notices are worked out after a transaction has done all its work, so a question that was undone, suspended or
answered automatically leaves none.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from django.contrib.auth.models import AnonymousUser

from campaigns.access.seats import seat_of
from campaigns.accounts.models import User
from campaigns.notices.models import Kind
from campaigns.notices.selectors import referees_of
from campaigns.notices.services.notify import (
    Recipient,
    Topic,
    add_notices,
    notify_mentions,
    refresh_notices,
    replace_notices,
    reschedule_notices,
    tell,
)
from campaigns.notices.wording import excerpt, in_every_language
from combat.models import Combatant, Fight, Post
from combat.selectors import news
from combat.selectors.fights import Part, part_in
from combat.selectors.thread import visible_posts
from combat.services.fighter_notices import Fate, announce_fates, private_lines, revival_lines
from combat.services.webhooks import broadcast

ENDINGS: dict[str, Kind] = {
    Fight.Status.OVER: Kind.ENDED,
    Fight.Status.CLOSED: Kind.CLOSED,
    Fight.Status.ANNULLED: Kind.ANNULLED,
    Fight.Status.CANCELLED: Kind.CALLED_OFF,
}


@dataclass(frozen=True)
class FightBeforeChange:
    """How the fight stood when its lock was taken."""

    thread_length: int = 0
    status: str = Fight.Status.PROPOSED
    fates: dict[int, Fate] = field(default_factory=dict)


def announce(fight: Fight, *, actor: User | None = None, before: FightBeforeChange | None = None) -> None:
    """Bring the fight's notices up to date, and queue its webhooks.

    The caller has the transaction and the fight's lock, and has saved its row.
    """
    announce_change(part_in(AnonymousUser(), fight), actor, before)


def announce_change(
    part: Part,
    actor: User | None,
    before: FightBeforeChange | None,
    why_ended: Callable[[], str] | None = str,
) -> None:
    """As `announce`, for a caller that has the fight's public `Part` already."""
    fight = part.fight
    if fight.is_solo:
        return
    replace_notices(_wait_topic(part), _awaited(part), actor=actor)
    if before and why_ended and (fight.status in ENDINGS or before.status in ENDINGS):
        _announce_ending(part, actor, why_ended)
    if before:
        announce_fates(part, before.fates)
    if before and (fight.thread_length, fight.status) != (before.thread_length, before.status):
        for post in news.latest_posts(part, before.thread_length):
            if "@" in post.text:
                announce_mentions(post)
        broadcast(part, after=before.thread_length, was=before.status)


def announce_mentions(post: Post) -> None:
    def may_read(user: User) -> bool:
        return not post.private or visible_posts(part_in(user, post.fight)).filter(pk=post.pk).exists()

    # A mention's notice quotes the post. Strangers share the arena, so a mention there calls nobody.
    if post.author and not (post.is_whisper or post.fight.campaign.arena):
        campaign, path = post.fight.campaign, post.get_absolute_url()
        notify_mentions(
            campaign, f"post:{post.pk}", path, author=post.author, text=post.text, may_read=may_read
        )


def announce_edit(post: Post) -> None:
    """Update notices after an edit, so that unsent mail does not quote text that was taken back."""
    announce_mentions(post)
    part = part_in(AnonymousUser(), post.fight)
    refresh_notices(_wait_topic(part))
    refresh_notices(_result_topic(part))


def announce_lost_place(fight: Fight, combatant: Combatant, why: Callable[[], str]) -> None:
    """Tell a player that his warrior has been taken out of a fight that has not begun."""
    key, path = f"place:{fight.pk}:{fight.revision}:{combatant.number}", fight.get_absolute_url()
    tell([combatant.player], Kind.LOST_PLACE, fight.campaign, key, path, name=combatant.name, news=why)


def announce_delay(fight: Fight) -> None:
    """Update the due time in a fight's notices."""
    reschedule_notices(_wait_key(fight), fight.due)


def remind(fight: Fight, user: User) -> None:
    """Remind the user, once for each deadline, if the fight waits for that user.

    The reminder is superseded with the question.
    """
    part = part_in(AnonymousUser(), fight)
    if any(awaited == user for awaited, _kind in _awaited(part)):
        add_notices(_wait_topic(part), [(user, Kind.REMINDER)])


def notify_referees(fight: Fight, kind: Kind = Kind.OVERDUE) -> None:
    """Notify the fight's referees.

    Once for each deadline. A notice that it is `OVERDUE` stands until the question or its time changes.
    """
    part = part_in(AnonymousUser(), fight)
    add_notices(_wait_topic(part), [(referee, kind) for referee in referees_in(fight)])


def _wait_topic(part: Part) -> Topic:
    fight, decision = part.fight, part.state.decision
    moment = f"{fight.status}:{decision.id if decision else ''}:{fight.dispute_id or ''}"
    path, data = fight.get_absolute_url(), partial(_notice_data, part)
    return Topic(
        fight.campaign, _wait_key(fight), path, data, moment, fight.due, partial(private_lines, part)
    )


def _wait_key(fight: Fight) -> str:
    return f"fight:{fight.pk}"


def _result_topic(part: Part) -> Topic:
    fight, verdict = part.fight, part.state.verdict
    moment = f"{verdict.winner}:{verdict.ending}" if verdict else ""
    return Topic(
        fight.campaign, f"result:{fight.pk}", fight.get_absolute_url(), partial(_notice_data, part), moment
    )


def _awaited(part: Part) -> list[Recipient]:
    fight = part.fight
    if fight.is_solo or fight.status not in Fight.OPEN:
        return []
    if fight.status == Fight.Status.PROPOSED:
        asked = [one for one in part.combatants if not one.accepted]
        users = [one.player for one in asked if one.player]
        if any(one.house and not one.player for one in asked):
            users += referees_in(fight)
        confirms = fight.proposer_id if fight.confirms_rival else None
        kind = Kind.MATCH if news.tournament_name(fight) else Kind.CHALLENGE
        return [(user, Kind.TAKEN_UP if user.pk == confirms else kind) for user in users]
    if fight.waits_for_referee:
        return [(referee, _referee_notice_kind(fight)) for referee in referees_in(fight)]
    return [(fight.waits_for, Kind.TURN)] if fight.waits_for else []


def _referee_notice_kind(fight: Fight) -> Kind:
    if fight.status == Fight.Status.AGREED:
        return Kind.APPROVAL
    if fight.dispute_id:
        return Kind.DISPUTE
    return Kind.CLOSING if fight.question == "close" else Kind.RULING


def referees_in(fight: Fight) -> list[User]:
    return [user for user in referees_of(fight.campaign) if part_in(user, fight).referees]


def _announce_ending(part: Part, actor: User | None, why: Callable[[], str]) -> None:
    fight = part.fight
    kind = ENDINGS.get(fight.status)
    players = {
        one.player for one in part.combatants if one.player and seat_of(one.player, fight.campaign).role
    }
    if kind == Kind.CALLED_OFF:
        players.discard(actor)
    topic = replace(
        _result_topic(part), why=lambda user: revival_lines(part) if kind == Kind.ANNULLED else why()
    )
    replace_notices(topic, [(player, kind) for player in players] if kind else [], actor=actor)


def _notice_data(part: Part) -> dict[str, Any]:
    fight, items = part.fight, news.recap_for(part)

    def lines() -> str:
        outlook = news.status_lines(part)
        said = [*(line for item in items if (line := news.summary(part, item)) not in outlook), *outlook]
        return "\n".join(
            line for place, line in enumerate(said, 1) if line and [line] != said[place : place + 1]
        )

    spoken = [item for item in items if item.post.text]
    return {
        "name": in_every_language(news.title_of(part)),
        "news": in_every_language(lines),
        "quote": excerpt(spoken[-1].post.text, spoken[-1].speaker) if spoken else "",
        "commitment": fight.commitment,
        "dice": fight.dice_rolled,
    }
