"""Asking for a campaign's file, and for its import. The worker does both."""

from datetime import timedelta
from typing import cast

from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.access.locks import lock_user
from campaigns.access.seats import Seat
from campaigns.accounts.models import User
from campaigns.jobs.kinds import JobKind, Progress
from campaigns.jobs.models import Job
from campaigns.jobs.services import queue_job
from campaigns.models import Campaign, Role, new_token
from palestra.transfer.archive import Archive
from palestra.transfer.exporting import export_campaign, require_may_export
from palestra.transfer.importing import import_campaign
from palestra.transfer.models import Upload
from palestra.transfer.staging import Abandoned, discard_killed_imports

IMPORT_JOB = "campaign_import"
# For each user, and for the whole site. An operator has neither limit.
IMPORTS_A_DAY, MAX_UNFINISHED_IMPORTS = 5, 5
DAY = timedelta(days=1)
UPLOADS = "imports"
# An upload is stored a moment before its job is.
UPLOAD_GRACE = timedelta(minutes=10)
LONGEST_STEM = 60


def ask_for_export(*, user: User, seat: Seat) -> Job:
    require_may_export(user, seat.campaign)
    stem = slugify(seat.campaign.name)[:LONGEST_STEM] or f"campaign-{seat.campaign.pk}"
    return queue_job(user=user, seat=seat, kind="campaign_export", filename=f"{stem}.palestra")


def obstacle_to_import(user: User) -> str:
    """Why he cannot send a file now. Imports share the worker with every other job, and take up the disk."""
    if _unfinished_imports().filter(user=user).exists():
        return _("You are already importing a campaign. Wait until it has finished.")
    if user.is_staff:
        return ""
    if Upload.objects.filter(user=user, created__gt=timezone.now() - DAY).count() >= IMPORTS_A_DAY:
        message = _("You can import %(limit)d files a day. Try tomorrow, or ask whoever runs this site.")
        return message % {"limit": IMPORTS_A_DAY}
    if _unfinished_imports().count() >= MAX_UNFINISHED_IMPORTS:
        return _("This site is busy importing other campaigns. Try again in a while.")
    return ""


def ask_for_import(*, user: User, upload: File) -> Job:
    """Refuse at once a file that is no campaign, is too large or is too new."""
    _check_limits(user)
    try:
        Archive(upload)
    except ValidationError as refusal:
        raise ValidationError({"file": refusal}) from None
    upload.seek(0)
    stored = default_storage.save(f"{UPLOADS}/{new_token()}", upload)
    try:
        with transaction.atomic():
            lock_user(user)
            _check_limits(user)
            Upload.objects.create(user=user)
            return queue_job(user=user, seat=None, kind=IMPORT_JOB, arguments={"upload": stored})
    except BaseException:
        default_storage.delete(stored)
        raise


def _check_limits(user: User) -> None:
    if obstacle := obstacle_to_import(user):
        raise ValidationError(obstacle, code="busy")


def _unfinished_imports() -> QuerySet[Job]:
    return Job.objects.filter(kind=IMPORT_JOB, finished=None)


def tidy_imports() -> None:
    """Delete what killed imports left, and every upload that no job is waiting to read."""
    discard_killed_imports()
    Upload.objects.filter(created__lt=timezone.now() - DAY).delete()
    try:
        names = [f"{UPLOADS}/{name}" for name in default_storage.listdir(UPLOADS)[1]]
    except FileNotFoundError:
        return
    wanted = {job.arguments["upload"] for job in _unfinished_imports()}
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
