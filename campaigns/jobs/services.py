"""Queuing jobs, and making their files again when something in them has been erased."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_user
from campaigns.access.seats import Seat
from campaigns.accounts.models import User
from campaigns.jobs.models import Job
from campaigns.models import Campaign

MAX_UNFINISHED = 3
FRESH_FOR = timedelta(minutes=10)


@transaction.atomic
def queue_job(
    *, user: User, seat: Seat | None, kind: str, filename: str = "", arguments: dict[str, Any] | None = None
) -> Job:
    """Queue a job that the caller has authorised.

    Asking again returns the same job while it is unfinished, or has a fresh file that was never downloaded.
    """
    # Two requests at once queue here, so that they make one job.
    lock_user(user)
    asked = {
        "kind": kind,
        "campaign": seat and seat.campaign,
        "role": (seat and seat.role) or "",
        "arguments": arguments or {},
        "language": get_language(),
    }
    if earlier := user.jobs.filter(**asked).first():
        if not earlier.finished:
            return earlier
        if earlier.has_file and not earlier.downloaded and timezone.now() - earlier.finished < FRESH_FOR:
            return earlier
        earlier.delete()
    if user.jobs.filter(finished=None).count() >= MAX_UNFINISHED:
        raise ValidationError(_("Wait until one of the things that you asked for is ready."), code="busy")
    return user.jobs.create(filename=filename, time_zone=timezone.get_current_timezone_name(), **asked)


def mark_downloaded(job: Job) -> None:
    Job.objects.filter(pk=job.pk).update(downloaded=True)


def remake_files(campaigns: Iterable[Campaign]) -> None:
    """Start the campaigns' files again, made or half made, so that none keeps what has just been erased."""
    jobs = Job.objects.filter(campaign__in=campaigns).exclude(filename="").exclude(status=Job.Status.FAILED)
    jobs.update(
        status=Job.Status.WAITING,
        free_at=timezone.now(),
        lease="",
        attempts=0,
        percent=0,
        finished=None,
        downloaded=False,
    )
