"""`palestra.pace.is_over`, which took a user's id. The limits are now counted by request."""

from django.contrib.auth import get_user_model
from django.http import HttpRequest

from palestra.hosting.rate_limit import is_over_limit


def is_over(kind: str, user_id: int) -> bool:
    request = HttpRequest()
    request.user = get_user_model()(pk=user_id)
    return is_over_limit(request, kind)
