"""Making and revoking tokens."""

import secrets

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_user
from campaigns.accounts.models import User
from campaigns.limits.checks import check_text
from combat.models.fights import today
from palestra.api.models import MAX_TOKEN_NAME, MAX_TOKENS, Token
from palestra.api.selectors import digest_of

# `palestra/hosting/logs.py` knows a secret by its prefix and its length.
PREFIX = "palestra_"
SECRET_BYTES = 32


@transaction.atomic
def create_token(*, user: User, name: str, may_play: bool) -> Token:
    """Create a token, which is unusable until `issue_secret` is called."""
    name = " ".join(name.split())
    check_text("name", name, MAX_TOKEN_NAME, required=True)
    lock_user(user)
    # A ban or a new password may have come since this request was let in.
    if not User.objects.filter(pk=user.pk, is_active=True, password=user.password).exists():
        raise PermissionDenied(_("Sign in to do that."))
    names = list(user.api_tokens.values_list("name", flat=True))
    if name in names:
        raise ValidationError({"name": _("You have a token with that name already.")})
    if len(names) >= MAX_TOKENS:
        raise ValidationError(_("You can have %(most)d tokens. Revoke one first.") % {"most": MAX_TOKENS})
    return Token.objects.create(user=user, name=name, may_play=may_play)


def issue_secret(*, user: User, token_id: int) -> str:
    """Make a new token's secret and return it. It is empty if the token has had one, or has gone."""
    secret = PREFIX + secrets.token_urlsafe(SECRET_BYTES)
    return secret if user.api_tokens.filter(pk=token_id, digest="").update(digest=digest_of(secret)) else ""


def revoke_token(*, user: User, token_id: int) -> None:
    user.api_tokens.filter(pk=token_id).delete()


def revoke_all_tokens(*, user: User) -> None:
    user.api_tokens.all().delete()


def note_use(token: Token) -> None:
    """Record that the token was used. Only the day is kept, so that reading seldom writes."""
    if token.last_used != today():
        Token.objects.filter(pk=token.pk).update(last_used=today())
