"""Turns new notices into pushes and Discord mentions. The worker does it, so that a turn pays for neither."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from campaigns.notices.models import NEEDING_ACTION, Device, Kind, Notice, Push, Subscription
from campaigns.notices.push_groups import group_of
from campaigns.notices.push_messages import tag_of
from campaigns.notices.selectors import stands
from campaigns.notices.services.discord_mentions import queue_mention

# Time for an open page to fetch its news, even if it has to poll.
ALERT_DELAY = timedelta(seconds=6)
NOTICES_AT_A_TIME = 500


def queue_alerts() -> None:
    due = Notice.objects.filter(alert_due__lte=timezone.now())
    if found := list(due.order_by("alert_due").values_list("pk", flat=True)[:NOTICES_AT_A_TIME]):
        batch = due.filter(pk__in=found)
        has_device = Exists(Device.objects.filter(user=OuterRef("user")))
        on_discord = Exists(Subscription.objects.filter(user=OuterRef("user")).exclude(discord_id=""))
        wanted = batch.filter(has_device | (on_discord & Q(kind=Kind.TURN)))
        for notice in wanted.select_related("user", "campaign").order_by("pk"):
            with transaction.atomic():
                # Of two workers that chose the same notice, only one still finds it due.
                if due.filter(pk=notice.pk).update(alert_due=None) and stands(notice):
                    _queue_pushes(notice)
                    queue_mention(notice)
        batch.update(alert_due=None)
    # The delay lets a newer notice take the place first.
    outdated = Push.objects.filter(due=None, notice__superseded=True)
    if outdated.exists():
        outdated.update(due=timezone.now() + 2 * ALERT_DELAY)


def _queue_pushes(notice: Notice) -> None:
    for device in Device.objects.filter(user=notice.user_id).select_for_update().order_by("pk"):
        if group_of(notice.kind) in device.muted:
            continue
        earlier = device.pushes.filter(tag=tag_of(notice)).select_related("notice").first()
        # News of a fight does not hide a question about it that is still open.
        if (
            earlier
            and earlier.notice
            and _asks(earlier.notice)
            and not _asks(notice)
            and stands(earlier.notice)
        ):
            continue
        fresh = {"notice": notice, "due": timezone.now(), "shown": False}
        device.pushes.update_or_create(tag=tag_of(notice), defaults=fresh)


def _asks(notice: Notice) -> bool:
    return notice.kind in NEEDING_ACTION
