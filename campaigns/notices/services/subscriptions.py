"""Services for a user's mail preference, feed token and read marks."""

from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from campaigns.changes.announcing import announce_counts
from campaigns.models import new_token
from campaigns.notices.models import URGENT, Notice, Subscription
from campaigns.notices.wording import user_locale
from campaigns.sql.rows import row_where

DIGEST_HOUR = 8


def subscription_of(user: User) -> Subscription:
    return Subscription.objects.get_or_create(user=user)[0]


def mail_time(
    user: User, delay: timedelta = timedelta(), *, kind: str = "", due: datetime | None = None
) -> datetime | None:
    """Return when a new notice should be mailed to the user, or None if the user wants no mail.

    It does not wait for a digest if its `kind` is urgent, or if it is `due` before the digest.
    """
    subscription = row_where(Subscription, "user_id", user.pk)
    mail = subscription.mail if subscription else None
    if mail == Subscription.Mail.OFF:
        return None
    if mail != Subscription.Mail.DIGEST or kind in URGENT:
        return timezone.now() + delay
    with user_locale(user):
        now = timezone.localtime()
    morning = now.replace(hour=DIGEST_HOUR, minute=0, second=0, microsecond=0)
    digest = morning if morning > now else morning + timedelta(days=1)
    return timezone.now() + delay if due and due <= digest else digest


@transaction.atomic
def set_mail(*, user: User, mail: str) -> None:
    if mail not in Subscription.Mail.values:
        raise ValidationError({"mail": _("Choose one of the options offered.")})
    if subscription_of(user).mail != mail:
        Subscription.objects.filter(user=user).update(mail=mail)
        # A row under a lease is being sent at this moment.
        unsent = user.notices.filter(mail_due__isnull=False, lease="")
        for kind, due in set(unsent.values_list("kind", "due")):
            unsent.filter(kind=kind, due=due).update(mail_due=mail_time(user, kind=kind, due=due))


def reset_feed(*, user: User) -> None:
    Subscription.objects.update_or_create(user=user, defaults={"feed_token": new_token()})


def mark_read(*, user: User, notices: list[Notice]) -> None:
    if unread := [notice.pk for notice in notices if not notice.read]:
        user.notices.filter(pk__in=unread).update(read=True)


def mark_all_read(*, user: User) -> None:
    if user.notices.filter(read=False).update(read=True):
        announce_counts([user.pk])
