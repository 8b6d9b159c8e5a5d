"""The operator's pages for backups."""

from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.accounts.forms import PasswordForm
from campaigns.accounts.signed_in import acting_user
from campaigns.jobs.models import Job
from campaigns.web.edits import Edit
from campaigns.web.pages import posted, refusals_flashed, refusals_on
from palestra.hosting.backups.kept import kept_backups, obstacle_to_backups
from palestra.hosting.backups.schedule import current_schedule
from palestra.operator.forms import ScheduleForm
from palestra.operator.services import backups as services
from palestra.operator.views.access import operator_only, operator_page


@operator_only
def backups(request: HttpRequest) -> HttpResponse:
    schedule = current_schedule()
    form = ScheduleForm(posted(request), initial={"hours": schedule.hours, "keep": schedule.keep})
    edit = Edit(form)
    if edit.is_valid():
        with refusals_on(form):
            services.set_schedule(user=acting_user(request), **form.cleaned_data)
            messages.success(request, _("The schedule is saved."))
            return redirect("operator_backups")
    # The job is read first, so that one that has finished has its file in the list.
    job = Job.objects.filter(kind=services.JOB).order_by("pk").last()
    context = {
        "job": job,
        "backups": kept_backups(),
        "schedule": schedule,
        "form": form,
        "edit": edit,
        "obstacle": obstacle_to_backups(),
        "has_bucket": bool(settings.BUCKET),
    }
    return operator_page(request, "backups", "backups", context)


@operator_only
@require_POST
def take(request: HttpRequest) -> HttpResponse:
    with refusals_flashed(request):
        services.ask_for_backup(user=acting_user(request))
    return redirect("operator_backups")


@operator_only
def backup(request: HttpRequest, name: str) -> HttpResponseBase:
    if not (found := next((one for one in kept_backups() if one.name == name), None)):
        raise Http404
    user, form = acting_user(request), PasswordForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            if "delete" in request.POST:
                services.delete_backup(user=user, backup=found, **form.cleaned_data)
                messages.success(request, _("The backup is deleted."))
                return redirect("operator_backups")
            file = services.open_backup(user=user, backup=found, **form.cleaned_data)
            return FileResponse(file, as_attachment=True, filename=f"palestra-{found.path.name}")
    return operator_page(request, "backup", "backups", {"backup": found, "form": form})
