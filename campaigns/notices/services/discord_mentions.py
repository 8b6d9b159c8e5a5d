"""Mentions a player in his campaign's Discord channel when it is his turn, if he has asked for that."""

import re

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from campaigns.notices import discord
from campaigns.notices.models import Dispatch, Kind, Notice, Subscription
from campaigns.notices.wording import describe_notice

DISCORD_ID = re.compile(r"[1-9][0-9]{16,19}")


@transaction.atomic
def set_discord_id(*, user: User, discord_id: str) -> None:
    """An empty one turns the mentions off."""
    if discord_id and not (DISCORD_ID.fullmatch(discord_id) and int(discord_id) < 2**64):
        message = _("A Discord user ID is a number of 17 to 20 digits. Your name there will not do.")
        raise ValidationError({"discord_id": message})
    Subscription.objects.update_or_create(user=user, defaults={"discord_id": discord_id})
    Dispatch.objects.filter(notice__user=user).exclude(mention=discord_id).delete()


def queue_mention(notice: Notice) -> None:
    """Queue a mention of the user on Discord.

    Of several channels it prefers one that carries every post, in his language.
    """
    if notice.kind != Kind.TURN or not notice.campaign:
        return
    subscription = Subscription.objects.filter(user=notice.user_id).exclude(discord_id="").first()
    if not subscription or not (webhooks := notice.campaign.webhooks.filter(stopped=False)):
        return
    webhook = min(
        webhooks, key=lambda one: (not one.every_post, one.language != notice.user.language, one.pk)
    )
    with translation.override(webhook.language):
        text = f"<@{subscription.discord_id}> {discord.escape(describe_notice(notice).title)}"
    content = discord.truncate(text, f"\n<{settings.ORIGIN}{notice.path}#decision>")
    webhook.dispatches.create(content=content, notice=notice, mention=subscription.discord_id)
