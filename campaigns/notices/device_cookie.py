"""The cookie by which a browser is known as a device.

It outlasts the session, so that notices go on when a sign-in merely expires.
"""

import re
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from campaigns.accounts.models import User
from campaigns.notices.services import devices

COOKIE = "device"
# The most that browsers allow.
LIFETIME = timedelta(days=400)


def device_token(request: HttpRequest | None) -> str:
    token = request.COOKIES.get(COOKIE, "") if request else ""
    return token if re.fullmatch(r"[A-Za-z0-9_-]{1,32}", token) else ""


def set_device_cookie(response: HttpResponse, token: str) -> HttpResponse:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, token, max_age=LIFETIME, secure=secure, httponly=True, samesite="Lax")
    return response


def renew_device_cookie(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    token = device_token(request)
    return set_device_cookie(response, token) if token else response


def after_signing_out(request: HttpRequest | None, **_: object) -> None:
    if token := device_token(request):
        devices.end_device(token=token)


def after_giving_password(request: HttpRequest | None, user: User, **_: object) -> None:
    if token := device_token(request):
        devices.confirm_device(user=user, token=token)
