"""Hands one email to the mail server, and decides what a refusal means.

An email is dropped only if the server blames its recipient or the email itself. Any other refusal may be of
the whole site, for a lapsed login, a quota or a blocked sender, and would otherwise lose everyone's mail.
"""

import logging
import re
import smtplib
from datetime import timedelta
from enum import Enum, auto

from django.core.cache import caches
from django.core.mail import EmailMessage, get_connection

FIRST_PERMANENT_CODE = 500
FIRST_RETRY, LONGEST_RETRY = timedelta(minutes=1), timedelta(hours=1)
FAULT_KEY = "mail_fault"
# The enhanced status codes of RFC 3463. Part of an IP address is not one.
STATUS = re.compile(r"(?<![\w.])[45]\.\d{1,3}\.\d{1,3}(?!\.?\w)")
# A bad recipient, a closed or full mailbox, an email that is too long or malformed.
OWN_STATUS = re.compile(r"5\.(1\.([0-46]|10)|2\.[1-3]|3\.4|6\.\d+)")
# For a server that gives no such status: its answers to a recipient that it does not know.
RECIPIENT_CODES = (501, 550, 551, 552, 553)
ABOUT_THE_SITE = re.compile(
    r"sender|relay(ing)? (not|denied|access)|(to|not) relay|authenticat|blocked", re.I
)
ADDRESS = re.compile(r"\S+@\S+")

logger = logging.getLogger(__name__)


class MailOutcome(Enum):
    SENT = auto()
    DROPPED = auto()
    LATER = auto()
    # Later too, and the other emails would only wait for the same server.
    SERVER_DOWN = auto()


def deliver(message: EmailMessage, *, to: str) -> MailOutcome:
    """Send the email. `to` names its reader in the log, which holds no address."""
    try:
        # By itself, `send` would leave the connection open after a refused login.
        with get_connection() as server:
            server.send_messages([message])
    except OSError as error:
        return _judge(error, to)
    except ValueError as error:
        logger.warning("Could not mail %s: %s", to, type(error).__name__)
        return MailOutcome.DROPPED
    caches["mail"].delete(FAULT_KEY)
    return MailOutcome.SENT


def mail_fault() -> str:
    """Return why the site's mail is not leaving, or nothing if the last email left."""
    try:
        return str(caches["mail"].get(FAULT_KEY, ""))
    except OSError:
        return ""


def retry_wait(failures: int) -> timedelta:
    wait: timedelta = FIRST_RETRY * 2 ** min(failures, 10)
    return min(wait, LONGEST_RETRY)


def _judge(error: OSError, to: str) -> MailOutcome:
    code, words = _reply(error)
    status = found[0] if (found := STATUS.search(words)) else ""
    at_recipient = isinstance(error, smtplib.SMTPRecipientsRefused)
    connected = at_recipient or isinstance(error, smtplib.SMTPDataError)
    blamed = OWN_STATUS.fullmatch(status) if status else at_recipient and code in RECIPIENT_CODES
    if connected and (code < FIRST_PERMANENT_CODE or (blamed and not ABOUT_THE_SITE.search(words))):
        logger.warning("Could not mail %s: %s %s", to, code, words)
        return MailOutcome.LATER if code < FIRST_PERMANENT_CODE else MailOutcome.DROPPED
    fault = f"refused: {code} {status}".strip() if code else "unreachable"
    caches["mail"].set(FAULT_KEY, fault, 2 * LONGEST_RETRY.total_seconds())
    logger.error(
        "Could not mail %s, and will try again. Check PALESTRA_EMAIL_URL and PALESTRA_EMAIL_FROM: %s %s",
        to,
        code or type(error).__name__,
        words,
    )
    return MailOutcome.LATER if connected else MailOutcome.SERVER_DOWN


def _reply(error: OSError) -> tuple[int, str]:
    """Return the server's code, or 0 if it gave none, and its words on one line with no address."""
    code: int
    words: str | bytes
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, words = min(error.recipients.values())
    elif isinstance(error, smtplib.SMTPResponseException):
        code, words = max(error.smtp_code, 0), error.smtp_error
    else:
        code, words = 0, str(error)
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    return code, ADDRESS.sub("[address]", " ".join(text.split()))
