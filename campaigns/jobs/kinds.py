"""What a kind of job is. Each is listed by its path in the setting `JOBS`."""

from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from django.utils.functional import Promise
from django.utils.module_loading import import_string

from campaigns.jobs.models import Job

# Takes the steps done and the steps in all.
Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class JobKind:
    """`run` works outside any transaction, in the user's language and time zone, and may write `job.file`.

    It checks permission again, refuses as a service does, and reports its progress at least once a minute.
    It starts over if its worker is killed.
    """

    title: Promise | str
    run: Callable[[Job, Progress], None]
    # A template that says what to do next, once the job has finished or failed.
    afterword: str = ""


def kind_of(job: Job) -> JobKind:
    kind: JobKind = import_string(settings.JOBS[job.kind])
    return kind
