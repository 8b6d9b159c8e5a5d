"""The template tag that shows a user's mail and feed preferences."""

from typing import Any

from django import template
from django.conf import settings

from campaigns.accounts.models import User
from campaigns.notices.forms import MailForm
from campaigns.notices.selectors import confirmed_address
from campaigns.notices.services.subscriptions import subscription_of

register = template.Library()


@register.inclusion_tag("campaigns/notices/preferences.html")
def notice_preferences(user: User) -> dict[str, Any]:
    subscription = subscription_of(user)
    return {
        "subscription": subscription,
        "form": MailForm(initial={"mail": subscription.mail}),
        "address": confirmed_address(user),
        "has_mail_server": bool(settings.MAIL_SERVER),
    }
