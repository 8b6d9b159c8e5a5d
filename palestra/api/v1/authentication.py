"""Lets a call in by its token, and counts it."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _
from django_ratelimit.core import get_usage
from ninja.security import HttpBearer

from palestra.api.models import Token
from palestra.api.selectors import working_token
from palestra.api.services import note_use
from palestra.api.v1.errors import TooManyRequests


class PersonalToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        if not (found := working_token(token.strip())):
            return None
        found.user.by_token = True
        request.user = found.user
        if found.user.language in dict(settings.LANGUAGES):
            translation.activate(found.user.language)
        _count(request, "api", found.digest)
        note_use(found)
        if request.method == "POST":
            if not found.may_play:
                raise PermissionDenied(_("This token can only read."))
            # These are the counters of the user's forms, so more tokens do not mean more posts.
            is_turn = request.resolver_match and request.resolver_match.url_name == "answer_decision"
            _count(request, "turns" if is_turn else "posts", str(found.user_id))
        return found


def _count(request: HttpRequest, kind: str, key: str) -> None:
    rate = f"{settings.LIMITS[kind]}/m"
    usage = get_usage(request, group=kind, key=lambda *_: key, rate=rate, increment=True)
    if usage and usage["should_limit"]:
        # The window includes its last second.
        raise TooManyRequests(min(60, max(0, usage["time_left"]) + 1))
