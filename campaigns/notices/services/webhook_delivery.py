"""Delivers queued webhook messages.

A worker claims a whole webhook, which keeps its messages in order and within Discord's rate limits.
"""

import logging
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from campaigns.models import new_token
from campaigns.notices import discord
from campaigns.notices.models import Dispatch, Webhook
from campaigns.notices.selectors import stands

LEASE = timedelta(minutes=2)
# A channel takes 30 requests a minute, and a webhook 5 in two seconds. A burst is followed by a longer wait.
REQUEST_INTERVAL, MAX_BURST = timedelta(seconds=2.5), 4
RETRY_DELAYS = [timedelta(minutes=minutes) for minutes in (0.5, 2, 5, 15, 40)]
PERMANENT_FAULTS = (Webhook.Fault.GONE, Webhook.Fault.FORBIDDEN, Webhook.Fault.NO_THREAD)
MAX_PARALLEL_REQUESTS = 16
MAX_JOINED = 20

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    webhook: Webhook
    dispatches: list[int]
    # Its place in this sweep's burst, from 1.
    number: int


def post_due() -> None:
    """Send the messages that are due.

    Only the requests run in other threads: the database is used from this one.
    """
    has_queued = Exists(Dispatch.objects.filter(webhook=OuterRef("pk")))
    due = Webhook.objects.filter(has_queued, stopped=False, free_at__lte=timezone.now())
    queue = list(due.order_by("-free_at").values_list("pk", flat=True))
    in_progress: dict[Future[discord.WebhookResult], Request] = {}
    with ThreadPoolExecutor(MAX_PARALLEL_REQUESTS) as pool:

        def send(webhook: Webhook, number: int) -> None:
            dispatches, content, mention = _next_message(webhook)
            if dispatches:
                title = webhook.campaign.name
                sent = pool.submit(discord.post, webhook.url, content, webhook.thread, title, mention)
                in_progress[sent] = Request(webhook, dispatches, number)
            else:
                free_at = timezone.now() + REQUEST_INTERVAL * (number - 1)
                Webhook.objects.filter(pk=webhook.pk, lease=webhook.lease).update(free_at=free_at, lease="")

        while queue or in_progress:
            while queue and len(in_progress) < MAX_PARALLEL_REQUESTS:
                pk, lease = queue.pop(), new_token()
                # Of two workers that chose the same webhook, only one still finds it due.
                due.filter(pk=pk).update(free_at=timezone.now() + LEASE, lease=lease)
                if webhook := Webhook.objects.filter(pk=pk, lease=lease).first():
                    send(webhook, 1)
            for finished in wait(in_progress, return_when=FIRST_COMPLETED).done:
                request = in_progress.pop(finished)
                if _record(request, finished.result()):
                    send(request.webhook, request.number + 1)


def _next_message(webhook: Webhook) -> tuple[list[int], str, str]:
    """Return the ids and the joined text of the oldest dispatches, as many as fit in one message.

    A mention goes alone, with the id that it may ping, and only if it is still that player's turn.
    """
    for call in webhook.dispatches.exclude(notice=None).select_related("notice__user"):
        if call.notice and not stands(call.notice):
            call.delete()
    taken: list[int] = []
    content = ""
    # After a refusal they go one by one, so that only the one at fault is skipped.
    most = 1 if webhook.fault == Webhook.Fault.REFUSED else MAX_JOINED
    for dispatch in webhook.dispatches.order_by("pk")[:most]:
        if dispatch.mention:
            return (taken, content, "") if taken else ([dispatch.pk], dispatch.content, dispatch.mention)
        joined = f"{content}\n\n{dispatch.content}" if content else dispatch.content
        if content and discord.length(joined) > discord.MAX_CONTENT:
            break
        taken.append(dispatch.pk)
        content = joined
    return taken, content, ""


@transaction.atomic
def _record(request: Request, result: discord.WebhookResult) -> bool:
    """Store a request's outcome. Return True if the lease is kept, to send the next message of the burst."""
    webhook, now = request.webhook, timezone.now()
    leased = Webhook.objects.filter(pk=webhook.pk, lease=webhook.lease)
    delay = max(REQUEST_INTERVAL * request.number, timedelta(seconds=result.wait))
    if result.thread is not None:
        webhook.thread = result.thread
        leased.update(thread=result.thread)
    if not result.fault:
        webhook.dispatches.filter(pk__in=request.dispatches).delete()
        webhook.failures = 0
        still_leased = leased.update(failures=0, fault="", delivered=now)
        if still_leased and request.number < MAX_BURST and not result.wait and webhook.dispatches.exists():
            return True
    else:
        logger.warning("Webhook %s failed: %s", webhook.pk, result.fault.value)
        stopped = result.fault in PERMANENT_FAULTS or webhook.failures >= len(RETRY_DELAYS)
        if stopped and result.fault == Webhook.Fault.REFUSED and len(request.dispatches) == 1:
            # A channel's word filter would refuse it for ever, and with it all that follows.
            webhook.dispatches.filter(pk__in=request.dispatches).delete()
        if not stopped and not result.wait:
            delay = RETRY_DELAYS[webhook.failures]
        leased.update(failures=webhook.failures + 1, fault=result.fault, stopped=stopped)
    leased.update(free_at=now + delay, lease="")
    return False
