"""How the worker, the outbox and the disk are doing."""

import shutil
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.db.models import Count, Min, Q, Sum
from django.utils import timezone

from campaigns.accounts.letters import site_sends_mail
from campaigns.accounts.models import Letter
from campaigns.jobs.models import Job
from campaigns.notices.models import Dispatch, Heartbeat, Notice, Webhook
from campaigns.notices.smtp import mail_fault
from campaigns.pictures.models import Picture
from palestra.hosting import worker
from palestra.hosting.backups.kept import backups_folder, bytes_under, database_bytes

LOW_DISK_BYTES = 500 * 1024 * 1024


@dataclass(frozen=True)
class WorkerStatus:
    last_seen: datetime | None
    stalled: list[str]
    is_stopped: bool
    jobs: int


@dataclass(frozen=True)
class OutboxStatus:
    sends_mail: bool
    fault: str
    waiting: int
    retrying: int
    oldest: datetime | None
    # Held for a digest.
    later: int
    for_discord: int
    stopped_webhooks: int


@dataclass(frozen=True)
class DiskStatus:
    free: int
    total: int
    database: int
    pictures: int
    backups: int

    @property
    def used(self) -> int:
        return self.total - self.free

    @property
    def is_low(self) -> bool:
        return self.free < LOW_DISK_BYTES


def worker_status() -> WorkerStatus:
    stalled = worker.stalled_sweeps()
    return WorkerStatus(
        last_seen=Heartbeat.objects.order_by("-at").values_list("at", flat=True).first(),
        stalled=stalled,
        is_stopped=len(stalled) == len(worker.SWEEPS),
        jobs=Job.objects.filter(finished=None).count(),
    )


def outbox_status() -> OutboxStatus:
    failed = Q(failures__gt=0)
    unsent = Notice.objects.filter(mail_due__isnull=False)
    due = Q(mail_due__lte=timezone.now()) | failed
    queues = [
        rows.aggregate(count=Count("pk"), retrying=Count("pk", filter=failed), oldest=Min("created"))
        for rows in (unsent.filter(due), Letter.objects.filter(state=Letter.State.WAITING))
    ]
    return OutboxStatus(
        sends_mail=site_sends_mail(),
        fault=mail_fault(),
        waiting=sum(queue["count"] for queue in queues),
        retrying=sum(queue["retrying"] for queue in queues),
        oldest=min((queue["oldest"] for queue in queues if queue["oldest"]), default=None),
        later=unsent.exclude(due).count(),
        for_discord=Dispatch.objects.count(),
        stopped_webhooks=Webhook.objects.filter(stopped=True).count(),
    )


def disk_status() -> DiskStatus:
    usage = shutil.disk_usage(settings.DATA)
    return DiskStatus(
        free=usage.free,
        total=usage.total,
        database=database_bytes(),
        pictures=Picture.objects.aggregate(size=Sum("size"))["size"] or 0,
        backups=bytes_under(backups_folder()),
    )
