"""Checks that the acting user is an operator, and confirms his password."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_user
from campaigns.accounts.models import User
from palestra.operator.log import record
from palestra.operator.models import Act, LogEntry
from palestra.reports.selectors import operators

MOST_WRONG_PASSWORDS = 5
WRONG_PASSWORDS_COUNT_FOR = timedelta(minutes=15)


def require_operator(user: User) -> None:
    if not operators().filter(pk=user.pk).exists():
        raise PermissionDenied(_("Only whoever runs this site can do that."))


def confirm_operator(user: User, password: str) -> None:
    """Call it outside any transaction, or the refusal would undo its own entry in the log."""
    require_operator(user)
    # Hashing is slow, so it is done before the lock is taken.
    is_right = user.check_password(password)
    with transaction.atomic():
        lock_user(user)
        since = timezone.now() - WRONG_PASSWORDS_COUNT_FOR
        wrong = LogEntry.objects.filter(operator=user, act=Act.WRONG_PASSWORD, created__gt=since)
        if wrong.count() >= MOST_WRONG_PASSWORDS:
            raise ValidationError({"password": _("Too many wrong passwords. Wait a quarter of an hour.")})
        if is_right:
            return
        record(user, Act.WRONG_PASSWORD)
    raise ValidationError({"password": _("That is not your password.")})
