"""Sends the mail that is due, outside any transaction.

If a worker is killed while sending, that email may go twice.
"""

import logging
import time
from datetime import timedelta

from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.models import new_token
from campaigns.notices.emails import build_email
from campaigns.notices.models import Notice, Subscription
from campaigns.notices.selectors import confirmed_address, current_notices, users_with_an_address
from campaigns.notices.services.subscriptions import subscription_of
from campaigns.notices.smtp import MailOutcome, deliver, retry_wait

LEASE = timedelta(minutes=2)
MAX_SWEEP_SECONDS = 60

logger = logging.getLogger(__name__)


def send_mail_due() -> None:
    deadline = time.monotonic() + MAX_SWEEP_SECONDS
    _drop_those_with_no_address()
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


def _drop_those_with_no_address() -> None:
    """In one write, and not two for each notice."""
    unreachable = Notice.objects.filter(mail_due__lte=timezone.now()).exclude(
        user__in=users_with_an_address()
    )
    if unreachable.exists():
        unreachable.update(mail_due=None, lease="")


def _send(user: User, subscription: Subscription, lease: str, failures: int) -> bool:
    """Send the leased notices as one email.

    Return False if the server is unreachable, since the other emails would only time out too.
    """
    leased = user.notices.filter(lease=lease)
    notices, address = list(current_notices(user).filter(lease=lease).reverse()), confirmed_address(user)
    outcome = MailOutcome.DROPPED
    try:
        if notices and address and user.is_active and subscription.mail != Subscription.Mail.OFF:
            outcome = deliver(build_email(subscription, address, notices), to=f"user {user.pk}")
    except Exception as error:
        # The error's own text may quote the address.
        logger.warning("Could not mail user %s: %s", user.pk, type(error).__name__)
        outcome = MailOutcome.LATER
    if outcome in (MailOutcome.SENT, MailOutcome.DROPPED):
        leased.update(mail_due=None, lease="")
    else:
        leased.update(mail_due=timezone.now() + retry_wait(failures), lease="", failures=failures + 1)
    return outcome != MailOutcome.SERVER_DOWN
