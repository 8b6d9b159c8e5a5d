"""Django's sessions and allauth's sign-in, with the two queries of every request prepared."""

from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.prepared import current, prepared


@prepared
def _stored(key: str) -> QuerySet[Session, str]:
    live = Session.objects.filter(session_key=key, expire_date__gt=current(timezone.now))
    return live.values_list("session_data", flat=True)


@prepared
def _user(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        found = _stored(self.session_key or "")
        return self.decode(found[0]) if found else super().load()


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, _user(user_id)), None)
