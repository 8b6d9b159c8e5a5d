"""Asking for a campaign's file, and for its import. The worker does both."""

from datetime import timedelta
from typing import cast

from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.access.seats import Seat
from campaigns.accounts.models import User
from campaigns.jobs.kinds import JobKind, Progress
from campaigns.jobs.models import Job
from campaigns.jobs.services import queue_job
from campaigns.models import Campaign, Role, new_token
from palestra.transfer.archive import Archive
from palestra.transfer.exporting import export_campaign, require_may_export
from palestra.transfer.importing import import_campaign
from palestra.transfer.staging import Abandoned, discard_killed_imports

UPLOADS = "imports"
# An upload is stored a moment before its job is.
UPLOAD_GRACE = timedelta(minutes=10)
LONGEST_STEM = 60


def ask_for_export(*, user: User, seat: Seat) -> Job:
    require_may_export(user, seat.campaign)
    stem = slugify(seat.campaign.name)[:LONGEST_STEM] or f"campaign-{seat.campaign.pk}"
    return queue_job(user=user, seat=seat, kind="campaign_export", filename=f"{stem}.palestra")


def ask_for_import(*, user: User, upload: File) -> Job:
    """Refuse at once a file that is no campaign, is too large or is too new."""
    try:
        Archive(upload)
    except ValidationError as refusal:
        raise ValidationError({"file": refusal}) from None
    upload.seek(0)
    stored = default_storage.save(f"{UPLOADS}/{new_token()}", upload)
    try:
        return queue_job(user=user, seat=None, kind="campaign_import", arguments={"upload": stored})
    except BaseException:
        default_storage.delete(stored)
        raise


def tidy_imports() -> None:
    """Delete what killed imports left, and every upload that no job is waiting to read."""
    discard_killed_imports()
    try:
        names = [f"{UPLOADS}/{name}" for name in default_storage.listdir(UPLOADS)[1]]
    except FileNotFoundError:
        return
    wanted = {job.arguments["upload"] for job in Job.objects.filter(kind="campaign_import", finished=None)}
    for name in set(names) - wanted:
        if default_storage.get_modified_time(name) < timezone.now() - UPLOAD_GRACE:
            default_storage.delete(name)


def _export(job: Job, progress: Progress) -> None:
    with job.file.open("wb") as file:
        export_campaign(user=job.user, campaign=cast(Campaign, job.campaign), file=file, progress=progress)


def _import(job: Job, progress: Progress) -> None:
    def on_arrival(campaign: Campaign) -> None:
        leased = Job.objects.filter(pk=job.pk, lease=job.lease, campaign=None)
        if not leased.update(campaign=campaign, role=Role.REFEREE):
            raise Abandoned

    upload = job.arguments["upload"]
    # It has a campaign already if its worker was killed just after the import.
    if not job.campaign_id:
        if not default_storage.exists(upload):
            raise ValidationError(_("The file is no longer kept. Send it again."))
        try:
            with default_storage.open(upload) as file:
                import_campaign(user=job.user, file=file, progress=progress, on_arrival=on_arrival)
        except ValidationError:
            default_storage.delete(upload)
            raise
    default_storage.delete(upload)


CAMPAIGN_EXPORT = JobKind(gettext_lazy("The campaign's file"), _export, "palestra/transfer/exported.html")
CAMPAIGN_IMPORT = JobKind(gettext_lazy("Importing a campaign"), _import, "palestra/transfer/imported.html")
