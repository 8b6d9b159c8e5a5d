"""Every stored sign-in names this backend by its path, so moving it would sign everyone out."""

from allauth.account.auth_backends import AuthenticationBackend


class Backend(AuthenticationBackend):  # type: ignore[misc]
    pass
