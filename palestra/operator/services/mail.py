"""The test mail, which takes the same road as any other: the outbox, the worker and the mail server."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.accounts.letters import queue_letter, site_sends_mail
from campaigns.accounts.models import Letter, User
from palestra.operator.log import record
from palestra.operator.models import Act
from palestra.operator.services.checks import require_operator

TEST_LETTER = "operator/test"


@transaction.atomic
def send_test_mail(*, user: User) -> Letter:
    """Send a test email to the operator's own address."""
    require_operator(user)
    if not site_sends_mail():
        raise ValidationError(_("This site has no mail server. Name one in PALESTRA_EMAIL_URL."))
    if not user.email:
        raise ValidationError(_("Your account has no address. Add one in your preferences."))
    body = _("You asked %(site)s for this mail. Since it has arrived, the site's mail works.")
    message = EmailMessage(
        "[Palestra] " + _("A test mail"), body % {"site": settings.ORIGIN}, to=[user.email]
    )
    record(user, Act.TEST_MAIL)
    return queue_letter(template=TEST_LETTER, message=message, user=user)
