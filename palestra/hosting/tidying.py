"""The sweep that deletes what has expired or been left behind."""

from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns.jobs.running import forget_old_jobs
from campaigns.notices.services.letter_delivery import forget_old_letters
from palestra.hosting.backups.scratch import clear_leftovers
from palestra.transfer.services import tidy_imports

SESSIONS_AT_A_TIME = 2000


def tidy() -> None:
    # First, since it needs no room on the disk, and may make some.
    clear_leftovers()
    forget_old_jobs()
    forget_old_letters()
    tidy_imports()
    # Django's `clearsessions` would delete years of them in one write, for which every post would wait.
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    expired.filter(pk__in=expired.values("pk")[:SESSIONS_AT_A_TIME]).delete()
