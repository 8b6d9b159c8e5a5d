"""A job's page of progress, and its file."""

from http import HTTPStatus

from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.access.seats import Seat
from campaigns.accounts.signed_in import acting_user
from campaigns.jobs.files import open_kept
from campaigns.jobs.kinds import kind_of
from campaigns.jobs.models import Job
from campaigns.jobs.selectors import jobs_ahead, own_job
from campaigns.jobs.services import mark_downloaded

SECONDS_TO_RETRY = 2
UNCACHED = {"Cache-Control": "private, no-store"}


def progress_response(request: HttpRequest, job: Job, seat: Seat | None) -> HttpResponse:
    """Draw the job's page. Until it has finished the status is 202, which tells a script to ask again."""
    kind, ahead = kind_of(job), jobs_ahead(job)
    context = {"job": job, "seat": seat, "title": kind.title, "afterword": kind.afterword, "ahead": ahead}
    response = render(request, "campaigns/jobs/job.html", context)
    response["Cache-Control"] = UNCACHED["Cache-Control"]
    if not job.finished:
        response.status_code, response["Retry-After"] = HTTPStatus.ACCEPTED, SECONDS_TO_RETRY
    return response


def file_response(request: HttpRequest, job: Job) -> FileResponse:
    file = open_kept(job.lease)
    if request.method == "GET":
        mark_downloaded(job)
    return FileResponse(file, as_attachment=True, filename=job.filename, headers=UNCACHED)


@require_safe
@login_required
def job_page(request: HttpRequest, job_id: int) -> HttpResponse:
    return progress_response(request, *own_job(acting_user(request), job_id))


@require_safe
@login_required
def job_file(request: HttpRequest, job_id: int) -> HttpResponseBase:
    job, _seat = own_job(acting_user(request), job_id)
    return file_response(request, job) if job.has_file else redirect(job)
