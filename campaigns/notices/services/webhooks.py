"""Services that add, remove and retry a campaign's webhooks, and queue messages for them."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_as_referee
from campaigns.accounts.models import User
from campaigns.limits.checks import check_among, check_text
from campaigns.models import Campaign
from campaigns.notices import discord
from campaigns.notices.models import MAX_CHANNEL_NAME, MAX_URL, Dispatch, Webhook

MAX_WEBHOOKS = 3
# How many messages a stopped webhook keeps for when it is tried again.
MAX_BACKLOG = 100


@transaction.atomic
def add_webhook(
    *, user: User, campaign: Campaign, name: str, url: str, language: str, every_post: bool = True
) -> Webhook:
    """Add a webhook and queue a greeting, so that the referee sees whether it works."""
    lock_as_referee(user, campaign)
    check_text("name", name, MAX_CHANNEL_NAME, required=True)
    check_text("url", url, MAX_URL)
    check_among("language", language, dict(settings.LANGUAGES))
    if not discord.is_allowed(url):
        message = _("Paste the whole address of the webhook. It must use https and be on one of: %(hosts)s.")
        raise ValidationError({"url": message % {"hosts": ", ".join(settings.WEBHOOK_HOSTS)}})
    if not discord.is_webhook(url):
        message = _(
            "That is not a webhook's address, which has /api/webhooks/ in it. A channel's link will not do."
        )
        raise ValidationError({"url": message})
    if campaign.webhooks.filter(url=url).exists():
        raise ValidationError({"url": _("This campaign already posts to that webhook.")})
    if campaign.webhooks.count() >= MAX_WEBHOOKS:
        raise ValidationError(_("A campaign has at most %(most)d webhooks.") % {"most": MAX_WEBHOOKS})
    webhook = campaign.webhooks.create(name=name, url=url, language=language, every_post=every_post)
    _greet(webhook)
    return webhook


@transaction.atomic
def remove_webhook(*, user: User, webhook: Webhook) -> None:
    lock_as_referee(user, webhook.campaign)
    Webhook.objects.filter(pk=webhook.pk).delete()


@transaction.atomic
def try_webhook(*, user: User, webhook: Webhook) -> None:
    """Restart the webhook if it has stopped, and queue a greeting if nothing else is queued."""
    lock_as_referee(user, webhook.campaign)
    found = Webhook.objects.filter(pk=webhook.pk).update(stopped=False, failures=0, fault="")
    if found and not webhook.dispatches.exists():
        _greet(webhook)


def _greet(webhook: Webhook) -> None:
    campaign = webhook.campaign

    def greeting() -> str:
        return _("The fights of %(campaign)s will be told here.") % {
            "campaign": discord.escape(campaign.name)
        }

    queue_message(webhook, greeting, campaign.get_absolute_url())


def queue_message(
    webhook: Webhook, say: Callable[[], str], path: str, topic: str = "", post_number: int | None = None
) -> None:
    """Queue the text that `say` returns, with a link to `path`.

    `say` runs in the webhook's language, and must pass users' text through `discord.escape`.
    """
    with translation.override(webhook.language):
        content = discord.truncate(say(), f"\n<{settings.ORIGIN}{path}>")
    Dispatch.objects.create(webhook=webhook, content=content, topic=topic, post_number=post_number)
    if webhook.stopped:
        newest = webhook.dispatches.order_by("-pk").values_list("pk", flat=True)[:MAX_BACKLOG]
        webhook.dispatches.exclude(pk__in=list(newest)).delete()
