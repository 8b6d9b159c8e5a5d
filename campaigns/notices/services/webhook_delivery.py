"""Delivers what webhooks are owed. A worker claims a whole webhook, which keeps its order and its pace."""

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

LEASE = timedelta(minutes=2)
# A channel takes 30 requests a minute, and a webhook 5 in two seconds. A burst pays its pace afterwards.
PACE, BURST = timedelta(seconds=2.5), 4
RETRIES = [timedelta(minutes=minutes) for minutes in (0.5, 2, 5, 15, 40)]
FINAL = (Webhook.Fault.GONE, Webhook.Fault.FORBIDDEN)
AT_ONCE = 16
MOST_JOINED = 20

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    webhook: Webhook
    dispatches: list[int]
    # Its place in this sweep's burst, from 1.
    number: int


def post_due() -> None:
    """Only the requests run in other threads. The database is used from this one."""
    owed = Exists(Dispatch.objects.filter(webhook=OuterRef("pk")))
    due = Webhook.objects.filter(owed, stopped=False, free_at__lte=timezone.now())
    queue = list(due.order_by("-free_at").values_list("pk", flat=True))
    flying: dict[Future[discord.Answer], Request] = {}
    with ThreadPoolExecutor(AT_ONCE) as pool:

        def send(webhook: Webhook, number: int) -> None:
            dispatches, content = _next_message(webhook)
            if dispatches:
                flying[pool.submit(discord.post, webhook.url, content)] = Request(webhook, dispatches, number)

        while queue or flying:
            while queue and len(flying) < AT_ONCE:
                pk, lease = queue.pop(), new_token()
                # Of two workers that chose the same webhook, only one still finds it due.
                due.filter(pk=pk).update(free_at=timezone.now() + LEASE, lease=lease)
                if webhook := Webhook.objects.filter(pk=pk, lease=lease).first():
                    send(webhook, 1)
            for landed in wait(flying, return_when=FIRST_COMPLETED).done:
                request = flying.pop(landed)
                if _record(request, landed.result()):
                    send(request.webhook, request.number + 1)


def _next_message(webhook: Webhook) -> tuple[list[int], str]:
    """The oldest dispatches, as many as fit in one message."""
    taken, content = [], ""
    for dispatch in webhook.dispatches.order_by("pk")[:MOST_JOINED]:
        joined = f"{content}\n\n{dispatch.content}" if content else dispatch.content
        if content and discord.length(joined) > discord.MAX_CONTENT:
            break
        taken.append(dispatch.pk)
        content = joined
    return taken, content


@transaction.atomic
def _record(request: Request, answer: discord.Answer) -> bool:
    """True if the webhook is still held, for the next message of its burst."""
    webhook, now = request.webhook, timezone.now()
    held = Webhook.objects.filter(pk=webhook.pk, lease=webhook.lease)
    rest = max(PACE * request.number, timedelta(seconds=answer.wait))
    if not answer.fault:
        webhook.dispatches.filter(pk__in=request.dispatches).delete()
        webhook.failures = 0
        still_held = held.update(failures=0, fault="", delivered=now)
        if still_held and request.number < BURST and not answer.wait and webhook.dispatches.exists():
            return True
    else:
        logger.warning("Webhook %s failed: %s", webhook.pk, answer.fault.value)
        stopped = answer.fault in FINAL or webhook.failures >= len(RETRIES)
        if stopped and answer.fault == Webhook.Fault.REFUSED:
            # A channel's word filter would refuse it for ever, and with it all that follows.
            webhook.dispatches.filter(pk__in=request.dispatches).delete()
        if not stopped and not answer.wait:
            rest = RETRIES[webhook.failures]
        held.update(failures=webhook.failures + 1, fault=answer.fault, stopped=stopped)
    held.update(free_at=now + rest, lease="")
    return False
