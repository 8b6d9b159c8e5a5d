"""Queues a fight's messages for the campaign's webhooks. Only the main thread is sent."""

from functools import partial

from django.utils.translation import gettext as _

from campaigns.notices.discord import escape, quote_prose
from campaigns.notices.selectors import listening_webhooks
from campaigns.notices.services.webhooks import queue_message
from combat.models import Fight
from combat.selectors import news
from combat.selectors.fights import Part
from combat.selectors.matchups import name_of


def broadcast(part: Part, *, after: int, was: str) -> None:
    """Queue the posts numbered beyond `after`, and the start or the result if the status `was` another."""
    fight = part.fight
    webhooks = listening_webhooks(fight.campaign)
    items = news.items_after(fight, after) if any(webhook.every_post for webhook in webhooks) else []
    for webhook in webhooks:
        if was in Fight.UNBEGUN and fight.status in (*Fight.UNDER_WAY, *Fight.FINISHED):
            queue_message(webhook, partial(_start, part), fight.get_absolute_url())
        for item in items if webhook.every_post else []:
            if item.post.text or news.summary(part, item):
                path = item.post.get_absolute_url()
                queue_message(
                    webhook, partial(_post, part, item), path, f"fight:{fight.pk}", item.post.number
                )
        if was != fight.status and fight.status in Fight.FINISHED:
            queue_message(webhook, partial(_result, part), fight.get_absolute_url())


def _message(part: Part, *lines: str) -> str:
    return "\n".join([f"**{escape(name_of(part.fight, part.combatants))}**", *filter(None, lines)])


def _start(part: Part) -> str:
    return _message(part, _("The fight is on. Commitment: %(hash)s") % {"hash": f"`{part.fight.commitment}`"})


def _post(part: Part, item: news.NewsItem) -> str:
    prose = item.post.text and quote_prose(item.speaker, item.post.text)
    return _message(part, prose, escape(news.summary(part, item)))


def _result(part: Part) -> str:
    if part.fight.status == Fight.Status.ANNULLED:
        return _message(part, _("The referee has annulled this fight."))
    return _message(part, *map(escape, news.status_lines(part)), _("The result is final."))
