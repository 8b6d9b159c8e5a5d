"""Finding a user's job, and its place in the queue."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.access.seats import Seat, seat_of
from campaigns.accounts.models import User
from campaigns.jobs.models import Job


def own_job(user: User, job_id: int) -> tuple[Job, Seat | None]:
    """Return the job and the user's seat in its campaign, or raise 404 if he has changed role since."""
    job = get_object_or_404(user.jobs.select_related("campaign"), pk=job_id)
    seat = seat_of(user, job.campaign) if job.campaign else None
    if seat and seat.role != job.role:
        raise Http404
    return job, seat


def jobs_ahead(job: Job) -> int:
    return Job.objects.filter(finished=None, pk__lt=job.pk).count()
