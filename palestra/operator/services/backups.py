"""Taking, downloading, deleting and scheduling backups."""

from typing import IO

from django.core.exceptions import ValidationError
from django.core.management.base import CommandError
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.access.locks import lock_user
from campaigns.accounts.models import User
from campaigns.jobs.kinds import JobKind, Progress
from campaigns.jobs.models import Job
from campaigns.jobs.services import queue_job
from campaigns.limits.checks import check_among, check_range
from campaigns.notices.models import Kind
from campaigns.notices.services.notify import tell_everyone_once
from palestra.hosting.backups.kept import BY_HAND, KeptBackup, keep_backup, obstacle_to_backups
from palestra.hosting.backups.models import MOST_KEPT, BackupSchedule
from palestra.operator.log import record
from palestra.operator.models import Act
from palestra.operator.services.checks import confirm_operator, require_operator

JOB = "backup"


@transaction.atomic
def ask_for_backup(*, user: User) -> Job:
    """The file is not the job's, since that could be downloaded with no password."""
    require_operator(user)
    _require_backups()
    lock_user(user)
    if under_way := user.jobs.filter(kind=JOB, finished=None).first():
        return under_way
    record(user, Act.BACK_UP)
    return queue_job(user=user, seat=None, kind=JOB)


def open_backup(*, user: User, backup: KeptBackup, password: str) -> IO[bytes]:
    """Open a backup for download. It has everyone's prose, so everyone is told, at most once a month."""
    confirm_operator(user, password)
    with transaction.atomic():
        record(user, Act.DOWNLOAD, note=backup.path.name)
        topic = f"backup:{timezone.now():%Y-%m}"
        tell_everyone_once(Kind.BACKUP, topic, reverse("about_operators"), actor=user)
        try:
            return backup.path.open("rb")
        except FileNotFoundError:
            raise ValidationError(_("That backup is no longer kept.")) from None


def delete_backup(*, user: User, backup: KeptBackup, password: str) -> None:
    confirm_operator(user, password)
    with transaction.atomic():
        record(user, Act.DELETE_BACKUP, note=backup.path.name)
        backup.path.unlink(missing_ok=True)


@transaction.atomic
def set_schedule(*, user: User, hours: int, keep: int) -> None:
    """Nothing is deleted until the next scheduled backup has been taken."""
    require_operator(user)
    _require_backups()
    check_among("hours", hours, BackupSchedule.Every.values)
    check_range("keep", keep, 1, MOST_KEPT)
    BackupSchedule.objects.update_or_create(pk=BackupSchedule.ONLY, defaults={"hours": hours, "keep": keep})
    record(user, Act.SCHEDULE, note=f"{hours} h × {keep}" if hours else "")


def _require_backups() -> None:
    if obstacle := obstacle_to_backups():
        raise ValidationError(obstacle)


def _take_backup(job: Job, progress: Progress) -> None:
    require_operator(job.user)
    try:
        # Named after the request, so a job that starts over makes no second file.
        keep_backup(BY_HAND, job.created, lambda: progress(1, 2))
    except CommandError as error:
        raise ValidationError(str(error)) from None


BACKUP = JobKind(gettext_lazy("A backup of the site"), _take_backup)
