"""Writes notices, inside the transaction of their cause. Writing the same notice twice makes only one."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.changes.announcing import announce_counts
from campaigns.models import Campaign
from campaigns.notices.models import NEEDING_ACTION, Kind, Notice
from campaigns.notices.services.alerts import ALERT_DELAY
from campaigns.notices.services.subscriptions import mail_time
from campaigns.notices.wording import excerpt, in_every_language
from campaigns.prose.mentions import mentioned
from campaigns.sql.rows import rows_from, write_each

# A user who caused their own notice is looking at the page, and is mailed only if it still applies later.
OWN_NOTICE_MAIL_DELAY = timedelta(minutes=10)
MAX_MENTIONS = 10
MENTION = re.compile(r"(?<![^\W_])@([\w.+-]+)")
# Every turn runs these.
_CURRENT = "SELECT id, user_id, kind, moment, due FROM notices_notice WHERE topic = %s AND NOT superseded"
_SUPERSEDE = "UPDATE notices_notice SET superseded = TRUE, mail_due = NULL WHERE id = %s"

Recipient = tuple[User, Kind]


@dataclass(frozen=True)
class Topic:
    """What notices are about.

    `describe` gives their data, and is called only if one is written. `why` gives more lines for one reader,
    in the active language. Nobody else sees them.
    """

    campaign: Campaign | None
    key: str
    path: str
    describe: Callable[[], dict[str, Any]]
    moment: str = ""
    due: datetime | None = None
    why: Callable[[User], str] | None = None


def tell(
    users: Iterable[User | None],
    kind: Kind,
    campaign: Campaign,
    key: str,
    path: str,
    /,
    *,
    actor: User | None = None,
    **facts: str | Callable[[], str],
) -> None:
    """Tell these users one thing, in place of whatever else stands under `key`.

    The `actor`, and anyone who has left the campaign, is not told. `facts` fill the blanks of the kind's
    title, and may add `news` and a `quote`. One that is a function is called once in each language.
    """
    wanted = [user.pk for user in users if user and user != actor]
    members = User.objects.filter(pk__in=wanted, memberships__campaign=campaign)
    replace_notices(Topic(campaign, key, path, partial(_worded, facts)), [(user, kind) for user in members])


def tell_from_site(
    users: Iterable[User], kind: Kind, key: str, path: str, /, **facts: str | Callable[[], str]
) -> None:
    """Like `tell`, for what belongs to no campaign of theirs."""
    replace_notices(Topic(None, key, path, partial(_worded, facts)), [(user, kind) for user in users])


def tell_everyone_once(kind: Kind, key: str, path: str, *, actor: User) -> None:
    """Put a notice, with no mail, in the inbox of each user who has none under `key`."""
    untold = User.objects.filter(is_active=True).exclude(pk=actor.pk).exclude(notices__topic=key)
    ids = list(untold.values_list("pk", flat=True))
    notices = [Notice(user_id=pk, kind=kind, topic=key, path=path) for pk in ids]
    Notice.objects.bulk_create(notices, batch_size=500, ignore_conflicts=True)


def _worded(facts: dict[str, str | Callable[[], str]]) -> dict[str, Any]:
    return {name: in_every_language(fact) if callable(fact) else fact for name, fact in facts.items()}


def add_notices(topic: Topic, calls: Iterable[Recipient], *, actor: User | None = None) -> None:
    """Notify each (user, kind) that has no such notice yet for the topic's current moment."""
    existing = set(_current(topic.key).filter(moment=topic.moment).values_list("user", "kind"))
    _write(topic, [(user, kind) for user, kind in calls if (user.pk, kind) not in existing], actor)


def replace_notices(topic: Topic, calls: Iterable[Recipient], *, actor: User | None = None) -> None:
    """Make these (user, kind) pairs the topic's only current notices, and supersede the others."""
    fresh = {(user.pk, kind.value): (user, kind) for user, kind in calls}
    recipient_ids, due_changed = {user for user, _kind in fresh}, False
    stale: dict[int, int] = {}
    for notice in rows_from(Notice, _CURRENT, [topic.key]):
        user, kind, due = notice.user_id, notice.kind, notice.due
        still_applies = due == topic.due and (
            kind == Kind.OVERDUE or (kind == Kind.REMINDER and user in recipient_ids)
        )
        if notice.moment != topic.moment or not (fresh.pop((user, kind), None) or still_applies):
            stale[notice.pk] = user
        elif due != topic.due:
            due_changed = True
    if stale:
        write_each(_SUPERSEDE, [(pk,) for pk in stale])
        announce_counts(stale.values())
    if due_changed:
        reschedule_notices(topic.key, topic.due)
    _write(topic, list(fresh.values()), actor)


def reschedule_notices(key: str, due: datetime | None) -> None:
    """Give the topic's notices a new due time, and send now any that a digest would hold until after it."""
    _current(key).update(due=due)
    if due:
        _current(key).filter(mail_due__gte=due, lease="").update(mail_due=timezone.now())


def refresh_notices(topic: Topic) -> None:
    """Rebuild the data of the topic's current notices. What `describe` does not give is kept."""
    if notices := list(_current(topic.key)):
        data = topic.describe()
        for notice in notices:
            notice.data |= data
        Notice.objects.bulk_update(notices, ["data"])


def withdraw_notices(key: str, *more: str) -> None:
    """Supersede all the notices of these topics, and cancel their mail."""
    standing = Notice.objects.filter(topic__in=[key, *more], superseded=False)
    if told := list(standing.values_list("user", flat=True)):
        standing.update(superseded=True, mail_due=None)
        announce_counts(told)


def notify_mentions(
    campaign: Campaign,
    key: str,
    path: str,
    *,
    author: User,
    text: str,
    may_read: Callable[[User], bool] = lambda user: True,
) -> None:
    """Notify the members whom a text @mentions.

    After an edit, delete the notices of those no longer named.
    """
    typed = User.normalize_username(text)
    members = list(User.objects.filter(memberships__campaign=campaign)) if MENTION.search(typed) else []
    names = mentioned(typed, (user.username for user in members))
    named = [
        user for user in members if user.username.casefold() in names and user != author and may_read(user)
    ]
    named, data = named[:MAX_MENTIONS], {"name": author.username, "quote": excerpt(text)}
    earlier = Notice.objects.filter(topic=key)
    earlier.filter(kind=Kind.MENTION).exclude(user__in=named).delete()
    earlier.update(data=data)
    if named:
        told = set(earlier.exclude(kind=Kind.MENTION).values_list("user", flat=True))
        calls = [(user, Kind.MENTION) for user in named if user.pk not in told]
        add_notices(Topic(campaign, key, path, lambda: data), calls)


def _current(key: str) -> QuerySet[Notice]:
    return Notice.objects.filter(topic=key, superseded=False)


def _why(topic: Topic, user: User) -> dict[str, Any]:
    if not topic.why or not topic.why(user):
        return {}
    return {"why": in_every_language(partial(topic.why, user))}


def _write(topic: Topic, calls: list[Recipient], actor: User | None) -> None:
    if not calls:
        return
    data = topic.describe()
    notices = [
        Notice(
            user=user,
            campaign=topic.campaign,
            kind=kind,
            topic=topic.key,
            moment=topic.moment,
            path=topic.path,
            data=data | _why(topic, user),
            due=topic.due,
            read=user == actor,
            alert_due=None if user == actor else timezone.now() + ALERT_DELAY,
            mail_due=mail_time(
                user,
                OWN_NOTICE_MAIL_DELAY if user == actor and kind in NEEDING_ACTION else timedelta(),
                kind=kind,
                due=topic.due,
            ),
        )
        for user, kind in calls
    ]
    Notice.objects.bulk_create(notices, ignore_conflicts=True)
    announce_counts(user.pk for user, _kind in calls)
