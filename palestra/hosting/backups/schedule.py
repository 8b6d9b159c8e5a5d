"""The sweep that takes a backup when one is due, and then deletes the oldest scheduled ones."""

import logging
from datetime import timedelta

from django.core.management.base import CommandError
from django.utils import timezone

from campaigns.notices.heartbeat import record_heartbeat
from palestra.hosting.backups.kept import SCHEDULED, keep_backup, kept_backups, obstacle_to_backups
from palestra.hosting.backups.models import BackupSchedule

SWEEP = "backups"
LEASE = timedelta(minutes=2)
WAIT_AFTER_A_FAILURE = timedelta(hours=1)

logger = logging.getLogger(__name__)


def current_schedule() -> BackupSchedule:
    return BackupSchedule.objects.filter(pk=BackupSchedule.ONLY).first() or BackupSchedule()


def back_up_if_due() -> None:
    schedule, now = current_schedule(), timezone.now()
    if not (schedule.due and schedule.due <= now) or obstacle_to_backups():
        return
    row = BackupSchedule.objects.filter(pk=schedule.pk)
    # Of two workers that found it due, only one still finds it as it was.
    if not row.filter(free_at=schedule.free_at).update(free_at=now + LEASE):
        return

    def renew_claim() -> None:
        row.update(free_at=timezone.now() + LEASE)
        record_heartbeat(SWEEP)

    try:
        newest = keep_backup(SCHEDULED, now, renew_claim)
    except CommandError as error:
        logger.error("The scheduled backup failed: %s", error)
        row.update(fault=str(error), free_at=timezone.now() + WAIT_AFTER_A_FAILURE)
        return
    row.update(fault="", last_taken=now)
    # The new one is spared by name, in case the clock has gone back.
    earlier = [one for one in kept_backups() if one.is_scheduled and one.path != newest]
    for old in earlier[current_schedule().keep - 1 :]:
        old.path.unlink(missing_ok=True)
