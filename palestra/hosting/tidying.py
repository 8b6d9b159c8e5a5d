"""The sweep that deletes what has expired or been left behind."""

from contextlib import AbstractContextManager, nullcontext

from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns.jobs.running import forget_old_jobs
from campaigns.notices.services.letter_delivery import forget_old_letters
from palestra.hosting.backups.scratch import clear_leftovers
from palestra.transfer.services import tidy_imports

SESSIONS_AT_A_TIME = 2000


def _sparing_the_bucket() -> AbstractContextManager[None]:
    """A bucket that is away must not stall this sweep, or every machine would report itself unwell."""
    if not settings.BUCKET:
        return nullcontext()
    from palestra.hosting.sharing.bucket import logging_faults

    return logging_faults()


def tidy() -> None:
    # First, since it needs no room on the disk, and may make some.
    clear_leftovers()
    forget_old_jobs()
    forget_old_letters()
    with _sparing_the_bucket():
        tidy_imports()
    # Django's `clearsessions` would delete years of them in one write, for which every post would wait.
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    expired.filter(pk__in=expired.values("pk")[:SESSIONS_AT_A_TIME]).delete()
