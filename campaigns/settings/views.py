"""A referee's page for the campaign's own settings."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import Form, model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access.seats import referee_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.settings.forms import RecruitingForm, SettingsForm
from campaigns.settings.services import change_recruiting, change_settings, hide_checklist, restore_campaign
from campaigns.web.edits import Edit
from campaigns.web.pages import back, page, posted, refusals_flashed, refusals_on


@login_required
def campaign_settings(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _edit(request, campaign_id, SettingsForm, change_settings, "campaigns/settings/settings.html")


@login_required
@require_POST
def restore(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = referee_seat(request.user, campaign_id).campaign
    restore_campaign(user=acting_user(request), campaign=campaign)
    messages.success(request, _("The gates are open again."))
    return redirect("campaign_settings", campaign_id)


@login_required
def recruiting(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _edit(
        request, campaign_id, RecruitingForm, change_recruiting, "campaigns/settings/recruiting.html"
    )


@login_required
@require_POST
def dismiss_checklist(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = referee_seat(request.user, campaign_id).campaign
    with refusals_flashed(request):
        hide_checklist(user=acting_user(request), campaign=campaign)
    return back(request, campaign.get_absolute_url())


def _edit(
    request: HttpRequest, campaign_id: int, form_class: type[Form], save: Callable[..., object], template: str
) -> HttpResponse:
    """A page whose form edits some of the campaign's own fields, which the service `save` takes by name."""
    seat = referee_seat(request.user, campaign_id)
    form = form_class(posted(request), initial=model_to_dict(seat.campaign))
    edit = Edit(form)
    if edit.is_valid():
        with refusals_on(form):
            save(user=acting_user(request), campaign=seat.campaign, **form.cleaned_data)
            messages.success(request, _("The settings are saved."))
            return redirect(request.path)
    return page(request, template, {"seat": seat, "form": form, "edit": edit})
