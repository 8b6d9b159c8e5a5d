"""Ends a user's tokens with the password."""

from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from palestra.api.services import revoke_all_tokens


class TokenRevoker:
    """A password validator that refuses nothing.

    Django tells its validators of every new password: a reset, a change, or `palestra changepassword`.
    It does not tell them when it only upgrades a hash.
    """

    def validate(self, password: str, user: User | None = None) -> None:
        pass

    def get_help_text(self) -> str:
        return _("A new password revokes any API tokens that you have.")

    def password_changed(self, password: str, user: User | None = None) -> None:
        if user:
            revoke_all_tokens(user=user)
