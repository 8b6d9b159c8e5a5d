"""Checks what goes on behind the pages: the worker and the mail."""

from collections.abc import Iterator

from django.conf import settings
from django.core import mail

from campaigns.notices.smtp import mail_fault
from palestra.hosting import worker
from palestra.hosting.doctor.data import database_fault
from palestra.hosting.doctor.findings import Finding, fault, note, ok, reason


def check_worker() -> Iterator[Finding]:
    if database_fault():
        yield note("It cannot be checked without the database.", "Mend that first.")
        return
    stalled = worker.stalled_sweeps()
    if len(stalled) == len(worker.SWEEPS):
        yield fault(
            "No worker has run in the last five minutes, so no mail leaves and no deadline is enforced.",
            "Start `palestra serve`, which keeps one. If it is running, its log says what stops the worker.",
        )
    elif stalled:
        yield fault(
            f"These parts of its work have not finished in the last five minutes: {', '.join(stalled)}.",
            "Look in the server's log for “The sweep of”, which says why.",
        )
    else:
        yield ok("It has done all its work in the last five minutes.")


def check_mail() -> Iterator[Finding]:
    """Connect and sign in, as the worker would. Nothing is sent."""
    if not (server := settings.MAIL_SERVER):
        yield note(
            "No mail server is set, so players get no mail and cannot reset a password themselves.",
            "Set PALESTRA_EMAIL_URL and PALESTRA_EMAIL_FROM.",
        )
        return
    try:
        with mail.get_connection():
            yield ok(f"{server.host}:{server.port} answers{', and takes the login' if server.user else ''}.")
    except (OSError, ValueError) as error:
        yield fault(
            f"{server.host}:{server.port} cannot be used ({reason(error)}).",
            "Check the host, port and login in PALESTRA_EMAIL_URL. Port 587 takes smtp+tls://, and 465 smtps://.",
        )
        return
    if last := mail_fault():
        yield fault(
            f"The last email did not leave ({last}).",
            "Check that the mail server lets you send as PALESTRA_EMAIL_FROM. The site's log has its words.",
        )
    if settings.DEFAULT_FROM_EMAIL.rstrip(">").endswith("@localhost"):
        yield note("Mail comes from localhost, which most inboxes refuse.", "Set PALESTRA_EMAIL_FROM.")
