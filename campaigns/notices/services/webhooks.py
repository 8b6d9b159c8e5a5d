"""A referee's webhooks, and what is queued for them."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_as_referee
from campaigns.accounts.models import User
from campaigns.models import Campaign
from campaigns.notices import discord
from campaigns.notices.models import Dispatch, Webhook

MOST_WEBHOOKS = 3
# What a stopped webhook keeps for when it is tried again.
BACKLOG = 100


@transaction.atomic
def add_webhook(
    *, user: User, campaign: Campaign, name: str, url: str, language: str, every_post: bool = True
) -> Webhook:
    """It is greeted at once, so that the referee sees whether it works."""
    lock_as_referee(user, campaign)
    if not discord.is_allowed(url):
        message = _("Paste the whole address of the webhook. It must use https and be on one of: %(hosts)s.")
        raise ValidationError({"url": message % {"hosts": ", ".join(settings.WEBHOOK_HOSTS)}})
    if campaign.webhooks.filter(url=url).exists():
        raise ValidationError({"url": _("This campaign already posts to that webhook.")})
    if campaign.webhooks.count() >= MOST_WEBHOOKS:
        raise ValidationError(_("A campaign has at most %(most)d webhooks.") % {"most": MOST_WEBHOOKS})
    webhook = campaign.webhooks.create(name=name, url=url, language=language, every_post=every_post)
    _greet(webhook)
    return webhook


@transaction.atomic
def remove_webhook(*, user: User, webhook: Webhook) -> None:
    lock_as_referee(user, webhook.campaign)
    Webhook.objects.filter(pk=webhook.pk).delete()


@transaction.atomic
def try_webhook(*, user: User, webhook: Webhook) -> None:
    """Start it again if it has stopped. With nothing owed, it is sent a greeting."""
    lock_as_referee(user, webhook.campaign)
    found = Webhook.objects.filter(pk=webhook.pk).update(stopped=False, failures=0, fault="")
    if found and not webhook.dispatches.exists():
        _greet(webhook)


def _greet(webhook: Webhook) -> None:
    campaign = webhook.campaign

    def greeting() -> str:
        return _("The fights of %(campaign)s will be told here.") % {"campaign": discord.plain(campaign.name)}

    queue(webhook, greeting, campaign.get_absolute_url())


def queue(
    webhook: Webhook, say: Callable[[], str], path: str, topic: str = "", post_number: int | None = None
) -> None:
    """`say` runs in the webhook's language, and passes people's words through `discord.plain`."""
    with translation.override(webhook.language):
        content = discord.fit(say(), f"\n<{settings.ORIGIN}{path}>")
    Dispatch.objects.create(webhook=webhook, content=content, topic=topic, post_number=post_number)
    if webhook.stopped:
        newest = webhook.dispatches.order_by("-pk").values_list("pk", flat=True)[:BACKLOG]
        webhook.dispatches.exclude(pk__in=list(newest)).delete()
