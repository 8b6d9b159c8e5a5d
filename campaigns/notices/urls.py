"""URLs for the inbox, the feed, unsubscribing, devices and webhooks."""

from django.urls import include, path

from campaigns.notices.views import devices, inbox, webhooks

of_campaign = [
    path("", webhooks.webhooks, name="webhooks"),
    path("<int:webhook_id>/try/", webhooks.try_webhook, name="try_webhook"),
    path("<int:webhook_id>/remove/", webhooks.remove_webhook, name="remove_webhook"),
]

urlpatterns = [
    path("notices/", inbox.inbox, name="inbox"),
    path("notices/read/", inbox.read_all, name="read_notices"),
    path("notices/mail/", inbox.set_mail, name="set_mail"),
    path("notices/devices/", devices.devices, name="devices"),
    path("notices/devices/<int:device_id>/", devices.device, name="device"),
    path("notices/devices/<int:device_id>/try/", devices.try_device, name="try_device"),
    path("notices/devices/<int:device_id>/remove/", devices.remove_device, name="remove_device"),
    path("notices/discord/", devices.discord_mention, name="discord_mention"),
    path("notices/feed/reset/", inbox.reset_feed, name="reset_feed"),
    path("notices/feed/<slug:token>.atom", inbox.feed, name="feed"),
    path("notices/stop/<slug:token>/", inbox.unsubscribe, name="unsubscribe"),
    path("campaigns/<int:campaign_id>/webhooks/", include(of_campaign)),
]
