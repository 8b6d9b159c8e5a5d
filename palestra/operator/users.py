"""Creates accounts and operators. The operator vouches for an address, so it needs no confirming."""

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.account.utils import filter_users_by_email
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction

from campaigns.accounts.models import User
from campaigns.limits.checks import check_among
from campaigns.notices.models import Kind
from palestra.operator.log import record
from palestra.operator.models import Act


@transaction.atomic
def add_user(*, name: str, email: str, password: str, language: str = "") -> User:
    user = User(username=get_adapter().clean_username(name), email=email.lower(), language=language)
    check_among("language", language, ("", *dict(settings.LANGUAGES)))
    validate_email(user.email)
    if filter_users_by_email(user.email):
        raise ValidationError("An account already has that address.")
    validate_password(password, user)
    user.set_password(password)
    user.full_clean()
    user.save()
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    return user


@transaction.atomic
def set_operator(*, person: User, operates: bool) -> None:
    """Make or unmake an operator. Only a command calls it, so a stolen sign-in cannot make another."""
    if operates and not person.is_active:
        raise ValidationError(f"{person} is banned.")
    if person.is_staff == operates:
        raise ValidationError(f"{person} is {'already' if operates else 'not'} an operator.")
    person.is_staff = operates
    person.save(update_fields=["is_staff"])
    if not operates:
        person.notices.filter(kind=Kind.SITE_REPORT).delete()
    record(None, Act.ADD_OPERATOR if operates else Act.REMOVE_OPERATOR, person=person)
