"""The referee's page of webhooks."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access.seats import referee_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.notices.forms import WebhookForm
from campaigns.notices.models import Webhook
from campaigns.notices.selectors import webhooks_of
from campaigns.notices.services import webhooks as services
from campaigns.web.pages import back, page, posted, refusals_flashed, refusals_on


@login_required
def webhooks(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = referee_seat(request.user, campaign_id)
    form = WebhookForm(posted(request), initial={"language": get_language()})
    if form.is_valid():
        with refusals_on(form):
            services.add_webhook(user=acting_user(request), campaign=seat.campaign, **form.cleaned_data)
            messages.success(request, _("The webhook is added. A greeting is on its way to the channel."))
            return redirect("webhooks", campaign_id)
    context = {"form": form, "webhooks": webhooks_of(seat.campaign), "offered": bool(settings.WEBHOOK_HOSTS)}
    return page(request, "campaigns/notices/webhooks.html", {"seat": seat, **context})


def _webhook(request: HttpRequest, campaign_id: int, webhook_id: int) -> Webhook:
    return get_object_or_404(referee_seat(request.user, campaign_id).campaign.webhooks, pk=webhook_id)


@login_required
@require_POST
def try_webhook(request: HttpRequest, campaign_id: int, webhook_id: int) -> HttpResponse:
    with refusals_flashed(request):
        services.try_webhook(user=acting_user(request), webhook=_webhook(request, campaign_id, webhook_id))
        messages.success(request, _("A message is on its way to the channel."))
    return back(request, reverse("webhooks", args=[campaign_id]))


@login_required
@require_POST
def remove_webhook(request: HttpRequest, campaign_id: int, webhook_id: int) -> HttpResponse:
    with refusals_flashed(request):
        services.remove_webhook(user=acting_user(request), webhook=_webhook(request, campaign_id, webhook_id))
        messages.success(request, _("The webhook is removed."))
    return back(request, reverse("webhooks", args=[campaign_id]))
