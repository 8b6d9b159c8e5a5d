"""Sends the letters about accounts: confirmations and password resets.

If a worker is killed while sending, that letter may go twice.
"""

import time
from datetime import timedelta

from django.core.mail import EmailMessage
from django.utils import timezone

from campaigns.accounts.models import Letter
from campaigns.notices.emails import message_id
from campaigns.notices.services.mail_delivery import LEASE, MAX_SWEEP_SECONDS
from campaigns.notices.smtp import MailOutcome, deliver, retry_wait

# Its link works for three days from when it was asked for.
TRIED_FOR = timedelta(days=1)
KEPT_FOR = timedelta(days=2)


def send_letters_due() -> None:
    deadline = time.monotonic() + MAX_SWEEP_SECONDS
    while time.monotonic() < deadline:
        due = Letter.objects.filter(state=Letter.State.WAITING, due__lte=timezone.now())
        # One that has not been tried goes first, since someone is waiting for it.
        if not (letter := due.order_by("failures", "pk").first()):
            return
        # Of two workers that chose the same row, only one still finds it due.
        if due.filter(pk=letter.pk).update(due=timezone.now() + LEASE):
            _send(letter)


def forget_old_letters() -> None:
    Letter.objects.filter(created__lt=timezone.now() - KEPT_FOR).delete()


def _send(letter: Letter) -> None:
    outcome = MailOutcome.DROPPED
    if timezone.now() - letter.created < TRIED_FOR:
        identity = f"letter {letter.pk}@{letter.created.isoformat()}"
        headers = {"Message-ID": message_id(identity), "Auto-Submitted": "auto-generated"}
        message = EmailMessage(letter.subject, letter.body, to=[letter.address], headers=headers)
        outcome = deliver(message, to=f"user {letter.user_id}" if letter.user_id else "a visitor")
    row = Letter.objects.filter(pk=letter.pk)
    if outcome in (MailOutcome.SENT, MailOutcome.DROPPED):
        row.update(state=Letter.State.SENT if outcome == MailOutcome.SENT else Letter.State.FAILED, body="")
    else:
        row.update(due=timezone.now() + retry_wait(letter.failures), failures=letter.failures + 1)
