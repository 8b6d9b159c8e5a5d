"""Views for the devices to which a user's notices are pushed, and for his mention on Discord."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.accounts.signed_in import acting_user
from campaigns.notices import selectors, web_push
from campaigns.notices.device_cookie import device_token, set_device_cookie
from campaigns.notices.device_names import device_name
from campaigns.notices.forms import DeviceForm, DiscordForm, SubscribeForm
from campaigns.notices.models import Device
from campaigns.notices.services import devices as services
from campaigns.notices.services.discord_mentions import set_discord_id
from campaigns.notices.services.subscriptions import subscription_of
from campaigns.web.edits import Edit
from campaigns.web.pages import page, posted, refusals_on


@login_required
def devices(request: HttpRequest) -> HttpResponse:
    user, token = acting_user(request), device_token(request)
    form = SubscribeForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            name = device_name(request.headers.get("User-Agent", ""))
            added = services.add_device(user=user, name=name, token=token, **form.cleaned_data)
            messages.success(request, _("Notices are on for this device."))
            return set_device_cookie(redirect("devices"), added.token)
    found = list(selectors.devices_of(user))
    context = {
        "form": form,
        "devices": found,
        "this_device": next((one for one in found if one.token == token), None),
        "key": web_push.public_key() if settings.PUSH_HOSTS else "",
    }
    return page(request, "campaigns/notices/devices.html", context)


@login_required
def device(request: HttpRequest, device_id: int) -> HttpResponse:
    found = _own(request, device_id)
    form = DeviceForm(posted(request), found)
    edit = Edit(form)
    if edit.is_valid():
        with refusals_on(form):
            services.set_up_device(user=acting_user(request), device=found, **form.cleaned_data)
            messages.success(request, _("Your preferences are saved."))
            return redirect("devices")
    return page(request, "campaigns/notices/device.html", {"device": found, "form": form, "edit": edit})


@login_required
@require_POST
def try_device(request: HttpRequest, device_id: int) -> HttpResponse:
    services.try_device(user=acting_user(request), device=_own(request, device_id))
    messages.success(request, _("A test is on its way. If it does not arrive, reload this page to see why."))
    return redirect("devices")


@login_required
@require_POST
def remove_device(request: HttpRequest, device_id: int) -> HttpResponse:
    services.remove_device(user=acting_user(request), device=_own(request, device_id))
    messages.success(request, _("That device will get no more notices."))
    return redirect("devices")


@login_required
def discord_mention(request: HttpRequest) -> HttpResponse:
    user = acting_user(request)
    form = DiscordForm(posted(request), initial={"discord_id": subscription_of(user).discord_id})
    edit = Edit(form)
    if edit.is_valid():
        with refusals_on(form):
            set_discord_id(user=user, **form.cleaned_data)
            messages.success(request, _("Your preferences are saved."))
            return redirect("discord_mention")
    context = {"form": form, "edit": edit, "campaigns": selectors.campaigns_on_discord(user)}
    return page(request, "campaigns/notices/discord_mention.html", context)


def _own(request: HttpRequest, device_id: int) -> Device:
    return get_object_or_404(selectors.devices_of(acting_user(request)), pk=device_id)
