"""Delivers the pushes that are due.

A worker claims a whole device, which keeps its pushes in order. If it is killed while sending, that push may
go twice, and the second takes the place of the first.
"""

import logging
import time
from collections import Counter, deque
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from campaigns.models import new_token
from campaigns.notices import push_messages, web_push
from campaigns.notices.models import Device, Kind, Push
from campaigns.notices.push_groups import group_of
from campaigns.notices.seen import seen_since
from campaigns.notices.selectors import stands

LEASE = timedelta(minutes=2)
RETRY_DELAYS = [timedelta(minutes=minutes) for minutes in (0.5, 2, 5, 15, 40)]
# Each service has this many to itself, so that one which hangs takes none from the others.
REQUESTS_FOR_EACH_SERVICE = 8
SECONDS_BETWEEN_LOOKS, MAX_SWEEP_SECONDS = 0.5, 120
# These are answered on a fight's page, so one that lapses with that page unseen was not answered by him.
REPLACED_WHEN_OUTDATED = (Kind.TURN, Kind.REMINDER, Kind.CHALLENGE, Kind.TAKEN_UP, Kind.MATCH)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class ClaimedPush:
    device: Device
    push: Push
    message: web_push.Message


def push_due() -> None:
    """Send what is due, and what falls due while a request is under way.

    Only the requests run in other threads: the database is used from this one.
    """
    deadline, next_look = time.monotonic() + MAX_SWEEP_SECONDS, 0.0
    queues: dict[str | None, deque[int]] = {}
    in_progress: dict[Future[web_push.PushResult], tuple[str | None, ClaimedPush]] = {}
    with ThreadPoolExecutor(REQUESTS_FOR_EACH_SERVICE * (len(settings.PUSH_HOSTS) + 1)) as pool:
        while True:
            if time.monotonic() > deadline:
                queues = {}
            elif time.monotonic() > next_look or not in_progress:
                queues, next_look = _due_by_service(), time.monotonic() + SECONDS_BETWEEN_LOOKS
            busy = Counter(service for service, _request in in_progress.values())
            for service, queue in queues.items():
                while queue and busy[service] < REQUESTS_FOR_EACH_SERVICE:
                    if request := _claim(queue.popleft()):
                        in_progress[pool.submit(_send, request)] = service, request
                        busy[service] += 1
            if not in_progress:
                return
            for finished in wait(in_progress, SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED).done:
                _record(in_progress.pop(finished)[1], finished.result())


def _due() -> QuerySet[Device]:
    has_due = Exists(Push.objects.filter(device=OuterRef("pk"), due__lte=timezone.now()))
    return Device.objects.filter(has_due, free_at__lte=timezone.now())


def _due_by_service() -> dict[str | None, deque[int]]:
    queues: dict[str | None, deque[int]] = {}
    for pk, endpoint in _due().order_by("failures", "free_at").values_list("pk", "endpoint"):
        queues.setdefault(web_push.service_of(endpoint), deque()).append(pk)
    return queues


def _claim(pk: int) -> ClaimedPush | None:
    """Claim a device, and return the first of its pushes that is still worth sending."""
    lease = new_token()
    # Of two workers that chose the same device, only one still finds it free.
    Device.objects.filter(pk=pk, free_at__lte=timezone.now()).update(
        free_at=timezone.now() + LEASE, lease=lease
    )
    leased = Device.objects.filter(pk=pk, lease=lease)
    if not (device := leased.select_related("user").first()):
        return None
    if not device.user.is_active or device.password_mark != device.user.get_session_auth_hash():
        leased.delete()
        return None
    for push in (
        device.pushes.filter(due__lte=timezone.now()).select_related("notice__campaign").order_by("due")
    ):
        if not _is_wanted(device, push):
            _unchanged(push).delete()
        elif not push.notice:
            return ClaimedPush(device, push, push_messages.trial_message(device))
        elif morning := device.quiet_ends(timezone.now()):
            _unchanged(push).update(due=morning)
        else:
            word = push_messages.outdated_message if push.shown else push_messages.notice_message
            try:
                return ClaimedPush(device, push, word(device, push.notice))
            except (KeyError, ValueError):
                # It would fail at every sweep, and hold up everyone's pushes.
                logger.exception("Could not word notice %s", push.notice_id)
                _unchanged(push).delete()
    leased.update(free_at=timezone.now(), lease="")
    return None


def _is_wanted(device: Device, push: Push) -> bool:
    if push.due and timezone.now() - push.due > push_messages.LIFETIME:
        return False
    if not (notice := push.notice):
        return True
    if group_of(notice.kind) in device.muted or seen_since(device.user_id, notice.path, notice.created):
        return False
    return push.shown or (not notice.read and stands(notice))


def _unchanged(push: Push) -> QuerySet[Push]:
    """Match the push, unless a newer notice has taken its row meanwhile."""
    return Push.objects.filter(pk=push.pk, notice=push.notice_id)


def _send(request: ClaimedPush) -> web_push.PushResult:
    try:
        return web_push.send(request.device, request.message)
    except Exception as error:
        # The error's own text may quote the address.
        logger.warning("Could not push to device %s: %s", request.device.pk, type(error).__name__)
        return web_push.PushResult(Device.Fault.BROKEN)


@transaction.atomic
def _record(request: ClaimedPush, result: web_push.PushResult) -> None:
    device, push, now = request.device, request.push, timezone.now()
    leased = Device.objects.filter(pk=device.pk, lease=device.lease)
    if result.gone:
        leased.delete()
    elif not result.fault:
        leased.update(free_at=now, lease="", failures=0, fault="", delivered=now)
        if push.notice and push.notice.kind in REPLACED_WHEN_OUTDATED and not push.shown:
            _unchanged(push).update(due=None, shown=True)
        else:
            _unchanged(push).delete()
    else:
        logger.warning("Device %s failed: %s", device.pk, result.fault.value)
        delay, failures = timedelta(seconds=result.wait), device.failures
        is_final = result.fault in (Device.Fault.REFUSED, Device.Fault.FORBIDDEN)
        if result.fault in (Device.Fault.SILENT, Device.Fault.BROKEN):
            is_final = failures >= len(RETRY_DELAYS)
            delay, failures = (delay, 0) if is_final else (max(delay, RETRY_DELAYS[failures]), failures + 1)
        leased.update(free_at=now + delay, lease="", failures=failures, fault=result.fault)
        if is_final:
            _unchanged(push).delete()
