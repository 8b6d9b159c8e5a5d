"""Queues account emails, and shows a visitor how the last one fared."""

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.http import HttpRequest

from campaigns.accounts.models import Letter, User

SMTP = "django.core.mail.backends.smtp.EmailBackend"
SESSION_KEY = "letter"


def site_sends_mail() -> bool:
    return settings.EMAIL_BACKEND == SMTP


@transaction.atomic
def queue_letter(*, template: str, message: EmailMessage, user: User | None) -> Letter:
    """Queue a letter, in place of any like it that still waits."""
    same = {"template": template, "address": message.to[0], "user": user}
    Letter.objects.filter(state=Letter.State.WAITING, **same).delete()
    return Letter.objects.create(subject=str(message.subject), body=str(message.body), **same)


def follow_letter(request: HttpRequest, letter: Letter) -> None:
    request.session[SESSION_KEY] = letter.pk


def letter_context(request: HttpRequest) -> dict[str, object]:
    """Return what `account/letter.html` needs to show the last letter that this visitor asked for."""
    letter = Letter.objects.filter(pk=request.session.get(SESSION_KEY, 0)).first()
    return {"letter": letter, "sends_mail": site_sends_mail()}
