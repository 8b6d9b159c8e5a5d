"""The worker's side: runs the jobs one at a time, oldest first, and deletes the old ones."""

import logging
import time
from datetime import timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.utils import timezone, translation

from campaigns.jobs import files
from campaigns.jobs.kinds import kind_of
from campaigns.jobs.models import Job
from campaigns.models import new_token
from campaigns.notices.heartbeat import record_heartbeat

SWEEP = "jobs"
LEASE = timedelta(minutes=2)
KEPT_FOR = timedelta(hours=1)
# A job that kills its worker would otherwise kill every next one.
MAX_ATTEMPTS = 3
SECONDS_BETWEEN_REPORTS = 1

logger = logging.getLogger(__name__)


class _LeaseLost(Exception):
    """The job was deleted, started again, or taken by another worker."""


class _Reporter:
    """Stores a job's progress, which also renews its lease and shows that the sweep is alive."""

    def __init__(self, leased: QuerySet[Job]) -> None:
        self.leased, self.next_at = leased, 0.0

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() < self.next_at:
            return
        self.next_at = time.monotonic() + SECONDS_BETWEEN_REPORTS
        if not self.leased.update(percent=100 * done // max(total, 1), free_at=timezone.now() + LEASE):
            raise _LeaseLost
        record_heartbeat(SWEEP)


def run_jobs() -> None:
    while job := _claim():
        _run(job)
        # Or asking over and over would fill the disk between two tidyings.
        forget_old_jobs()


def forget_old_jobs() -> None:
    """Delete the jobs that finished long ago, and every file that is no job's."""
    Job.objects.filter(finished__lt=timezone.now() - KEPT_FOR).delete()
    files.delete_all_but(lambda: set(Job.objects.values_list("lease", flat=True)))


def _claim() -> Job | None:
    free = Job.objects.filter(finished=None, free_at__lte=timezone.now())
    while job := free.order_by("pk").first():
        job.lease, job.attempts = new_token(), job.attempts + 1
        # Of two workers that chose the same row, only one still finds it free.
        if free.filter(pk=job.pk).update(
            status=Job.Status.RUNNING, lease=job.lease, attempts=job.attempts, free_at=timezone.now() + LEASE
        ):
            return job
    return None


def _run(job: Job) -> None:
    leased = Job.objects.filter(pk=job.pk, lease=job.lease)
    with translation.override(job.language), timezone.override(job.time_zone):
        try:
            if job.attempts > MAX_ATTEMPTS:
                raise RuntimeError("Every worker that took it was stopped.")
            files.jobs_folder().mkdir(mode=0o700, exist_ok=True)
            kind_of(job).run(job, _Reporter(leased))
            files.keep(job.lease)
        except _LeaseLost:
            return
        except ValidationError as error:
            refusal = " ".join(error.messages)
        except PermissionDenied as error:
            refusal = str(error)
        except Exception:
            logger.exception("The job %s failed", job)
            refusal = ""
        else:
            leased.update(status=Job.Status.DONE, percent=100, finished=timezone.now())
            return
    # First, since it may be what filled the disk.
    job.file.unlink(missing_ok=True)
    leased.update(status=Job.Status.FAILED, refusal=refusal, finished=timezone.now())
