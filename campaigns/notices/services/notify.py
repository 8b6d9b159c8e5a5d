"""Writes notices, inside the transaction of their cause. Saying the same thing twice makes one notice."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet

from campaigns.accounts.models import User
from campaigns.models import Campaign
from campaigns.notices.models import ASKING, Kind, Notice
from campaigns.notices.services.subscriptions import mail_time
from campaigns.notices.wording import excerpt

# Whoever caused his own notice is looking at the page. He gets its mail only if he then walks away.
GRACE = timedelta(minutes=10)
MOST_MENTIONS = 10
MENTION = re.compile(r"(?<![\w@/.+-])@([\w.+-]+)")

Call = tuple[User, Kind]


@dataclass(frozen=True)
class Topic:
    """What notices are about. `describe` gives their data, and is called only if one is written."""

    campaign: Campaign
    key: str
    path: str
    describe: Callable[[], dict[str, Any]]
    moment: str = ""
    due: datetime | None = None


def tell(topic: Topic, calls: Iterable[Call], *, actor: User | None = None) -> None:
    """Add to what stands about the topic, until its moment passes."""
    told = set(_standing(topic.key).filter(moment=topic.moment).values_list("user", "kind"))
    _write(topic, [(user, kind) for user, kind in calls if (user.pk, kind) not in told], actor)


def restate(topic: Topic, calls: Iterable[Call], *, actor: User | None = None) -> None:
    """These calls are now all that is true of the topic. Its other notices are superseded."""
    fresh = {(user.pk, kind.value): (user, kind) for user, kind in calls}
    called, stale, moved = {user for user, _kind in fresh}, [], False
    said = _standing(topic.key).values_list("pk", "user", "kind", "moment", "due")
    for pk, user, kind, moment, due in said:
        follows = due == topic.due and (kind == Kind.OVERDUE or (kind == Kind.REMINDER and user in called))
        if moment != topic.moment or not (fresh.pop((user, kind), None) or follows):
            stale.append(pk)
        elif due != topic.due:
            moved = True
    if stale:
        Notice.objects.filter(pk__in=stale).update(superseded=True, mail_due=None)
    if moved:
        reschedule(topic.key, topic.due)
    _write(topic, list(fresh.values()), actor)


def reschedule(key: str, due: datetime | None) -> None:
    _standing(key).update(due=due)


def reword(topic: Topic) -> None:
    if (notices := _standing(topic.key)).exists():
        notices.update(data=topic.describe())


def withdraw(key: str) -> None:
    _standing(key).update(superseded=True, mail_due=None)


def mention(
    campaign: Campaign,
    key: str,
    path: str,
    *,
    author: User,
    text: str,
    may_read: Callable[[User], bool] = lambda user: True,
) -> None:
    """Tell the members whom a text names. After an edit, what it no longer says is taken back."""
    typed = {name.casefold() for name in MENTION.findall(User.normalize_username(text))}
    names = typed | {name.rstrip(".+-") for name in typed}
    members = User.objects.filter(memberships__campaign=campaign).exclude(pk=author.pk) if names else []
    named = [user for user in members if user.username.casefold() in names and may_read(user)]
    named, data = named[:MOST_MENTIONS], {"name": author.username, "quote": excerpt(text)}
    earlier = Notice.objects.filter(topic=key)
    earlier.exclude(user__in=named).delete()
    earlier.update(data=data)
    if named:
        tell(Topic(campaign, key, path, lambda: data), [(user, Kind.MENTION) for user in named])


def _standing(key: str) -> QuerySet[Notice]:
    return Notice.objects.filter(topic=key, superseded=False)


def _write(topic: Topic, calls: list[Call], actor: User | None) -> None:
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
            data=data,
            due=topic.due,
            read=user == actor,
            mail_due=mail_time(user, GRACE if user == actor and kind in ASKING else timedelta()),
        )
        for user, kind in calls
    ]
    Notice.objects.bulk_create(notices, ignore_conflicts=True)
