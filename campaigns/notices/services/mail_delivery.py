"""Sends the mail that is due, outside any transaction. A worker killed mid-letter may send it twice."""

import logging
import smtplib
import time
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.models import new_token
from campaigns.notices.emails import letter
from campaigns.notices.models import Notice, Subscription
from campaigns.notices.selectors import confirmed_address, standing
from campaigns.notices.services.subscriptions import subscription_of

LEASE = timedelta(minutes=2)
FIRST_RETRY, LONGEST_RETRY = timedelta(minutes=1), timedelta(hours=1)
SECONDS_A_SWEEP = 60
PERMANENT = 500

logger = logging.getLogger(__name__)


def send_mail_due() -> None:
    deadline = time.monotonic() + SECONDS_A_SWEEP
    while time.monotonic() < deadline:
        due = Notice.objects.filter(mail_due__lte=timezone.now())
        first = due.select_related("user").order_by("mail_due", "pk").first()
        if not first:
            return
        subscription, lease = subscription_of(first.user), new_token()
        wanted = due.filter(user=first.user)
        if subscription.mail != Subscription.Mail.DIGEST:
            wanted = wanted.filter(pk=first.pk)
        # Of two workers that chose the same row, only one still finds it due.
        if not wanted.update(mail_due=timezone.now() + LEASE, lease=lease):
            continue
        if not _send(first.user, subscription, lease, first.failures):
            return


def _send(user: User, subscription: Subscription, lease: str, failures: int) -> bool:
    """False if the server is out of reach, when the other letters would only wait for it in turn."""
    held = user.notices.filter(lease=lease)
    notices, address = list(standing(user).filter(lease=lease).reverse()), confirmed_address(user)
    try:
        if notices and address and user.is_active and subscription.mail != Subscription.Mail.OFF:
            letter(subscription, address, notices).send()
    except Exception as error:
        code = _reply_to_letter(error)
        # The error's own text may quote the address.
        logger.warning("Could not mail user %s: %s %s", user.pk, type(error).__name__, code or "")
        if not code or code < PERMANENT:
            _retry(held, failures)
            return bool(code) or not isinstance(error, OSError)
    held.update(mail_due=None, lease="")
    return True


def _reply_to_letter(error: Exception) -> int | None:
    """The server's code, if it refused this letter rather than the site."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return min(code for code, _text in error.recipients.values())
    return error.smtp_code if isinstance(error, smtplib.SMTPDataError) else None


def _retry(held: QuerySet[Notice], failures: int) -> None:
    wait = min(FIRST_RETRY * 2 ** min(failures, 10), LONGEST_RETRY)
    held.update(mail_due=timezone.now() + wait, lease="", failures=failures + 1)
