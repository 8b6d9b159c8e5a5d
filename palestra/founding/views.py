"""The page for starting a campaign."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.accounts.signed_in import acting_user
from campaigns.members.selectors import just_founded
from campaigns.settings.forms import CampaignForm
from campaigns.web.pages import page, posted, refusals_on
from palestra.founding.services import found_campaign


@login_required
def found(request: HttpRequest) -> HttpResponse:
    user = acting_user(request)
    form = CampaignForm(posted(request))
    if form.is_valid():
        if existing := just_founded(user, form.cleaned_data["name"]):
            return redirect(existing)
        with refusals_on(form):
            campaign = found_campaign(user=user, **form.cleaned_data)
            messages.success(request, _("The campaign is yours. Invite your players from the members page."))
            return redirect(campaign)
    return page(request, "palestra/founding/found.html", {"form": form})
