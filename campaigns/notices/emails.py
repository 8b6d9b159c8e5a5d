"""Builds the email for one or more notices, in the reader's language and time zone."""

import hashlib
from email.utils import parseaddr

from django.conf import settings
from django.core.mail import EmailMessage, SafeMIMEMultipart, SafeMIMEText
from django.template.loader import render_to_string
from django.utils.translation import get_language, ngettext

from campaigns.notices.models import URGENT, Notice, Subscription
from campaigns.notices.wording import describe_notice, user_locale

MAX_HEADER_LENGTH = 998


class NoticeEmail(EmailMessage):
    def message(self) -> SafeMIMEText | SafeMIMEMultipart:
        """Build the message with unfolded headers.

        Folding would turn a long List-Unsubscribe into encoded words, which mail programs do not read.
        """
        message: SafeMIMEText | SafeMIMEMultipart = super().message()
        message.policy = message.policy.clone(max_line_length=MAX_HEADER_LENGTH)
        return message


def build_email(subscription: Subscription, address: str, notices: list[Notice]) -> EmailMessage:
    with user_locale(subscription.user):
        items = [describe_notice(notice) for notice in notices]
        subject = items[0].title
        is_pressing = len(notices) == 1 and (notices[0].due or notices[0].kind in URGENT)
        if subscription.mail == Subscription.Mail.DIGEST and not is_pressing:
            subject = ngettext("Your day: %(count)d notice", "Your day: %(count)d notices", len(items))
            subject %= {"count": len(items)}
        context = {"items": items, "subscription": subscription, "origin": settings.ORIGIN}
        headers = {
            "Message-ID": message_id(" ".join(f"{one.pk}@{one.created.isoformat()}" for one in notices)),
            "Content-Language": get_language(),
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{subscription.unsubscribe_url}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        }
        body = render_to_string("campaigns/notices/letter.txt", context)
    return NoticeEmail(f"[Palestra] {subject}", body, to=[address], headers=headers)


def message_id(identity: str) -> str:
    """Return an id that is the same when an email is sent again, so that a mailbox can drop the copy."""
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2].encode("idna").decode()
    return f"<{hashlib.sha256(identity.encode()).hexdigest()[:32]}@{domain}>"
