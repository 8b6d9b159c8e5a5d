"""Asking for a campaign's zip, which the worker writes."""

from typing import cast

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.access.seats import Seat, seat_of
from campaigns.accounts.models import User
from campaigns.jobs.kinds import JobKind, Progress
from campaigns.jobs.models import Job
from campaigns.jobs.services import queue_job
from campaigns.models import Campaign
from palestra.exports.offline_zip import write_zip


def ask_for_zip(*, user: User, seat: Seat) -> Job:
    _require_member(seat)
    return queue_job(user=user, seat=seat, kind="campaign_zip", filename=f"campaign-{seat.campaign.pk}.zip")


def _require_member(seat: Seat) -> None:
    if not seat.role:
        raise PermissionDenied(_("Only the members of this campaign can download it."))


def _write_zip(job: Job, progress: Progress) -> None:
    campaign = cast(Campaign, job.campaign)
    _require_member(seat_of(job.user, campaign))
    with job.file.open("wb") as file:
        write_zip(file, job.user, Seat(campaign, job.role), progress)


CAMPAIGN_ZIP = JobKind(gettext_lazy("The campaign as a zip"), _write_zip)
