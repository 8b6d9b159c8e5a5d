"""Finds a request's session and user. Stored sign-ins depend on these classes' paths and names."""

from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.sql.rows import row_where


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        session = row_where(Session, "session_key", self.session_key)
        if session and session.expire_date > timezone.now():
            return self.decode(session.session_data)
        # Django's own forgets a key that has no session.
        return super().load()


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        user = row_where(User, "id", user_id)
        return user if user and self.user_can_authenticate(user) else None
