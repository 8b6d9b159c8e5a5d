"""Middleware that lets a form take effect once, however often it is sent.

Django masks the CSRF token afresh for every page, so the token tells one drawing of a form from the next.
A post that succeeds leaves a receipt, and the same post from the same page is sent where the first was.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from hashlib import sha256

from django.conf import settings
from django.contrib import messages
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from palestra.hosting.folder_locks import passing_lock

View = Callable[[HttpRequest], HttpResponse]

# A script may send the cookie's own token, which is half as long, with every post. That names no page.
MASKED_TOKEN_LENGTH = 64


def double_sends_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        token = request.POST.get("csrfmiddlewaretoken", "") if request.method == "POST" else ""
        if len(token) != MASKED_TOKEN_LENGTH or not request.user.is_authenticated:
            return get_response(request)
        form, contents = _digest(request.user.pk, token, request.get_full_path()), _contents(request)
        receipts = caches["receipts"]
        # The second of a double click waits here for the first.
        with _lock(form):
            # Only a form's last receipt is kept, so that choosing A, then B, then A again ends on A.
            taken, location = receipts.get(form, ("", ""))
            if taken == contents:
                messages.info(request, _("That had already arrived, so it was not done a second time."))
                return HttpResponseRedirect(location)
            errors, session = _count_errors(request), request.session.session_key
            response = get_response(request)
            # A reply that sets a cookie cannot be stood in for: the browser may never have got the first.
            sets_cookies = response.cookies or request.session.session_key != session
            if "Location" in response and _count_errors(request) == errors and not sets_cookies:
                receipts.set(form, (contents, response["Location"]))
            return response

    return middleware


def _lock(form: str) -> AbstractContextManager[None]:
    if settings.REDIS_URL:
        from palestra.hosting.sharing import redis_cache

        return redis_cache.lock(settings.REDIS_URL, form)
    return passing_lock(settings.DATA / "cache" / f"{form}.lock")


def _digest(*values: object) -> str:
    """It is keyed, since a form may hold a password."""
    return salted_hmac(__name__, ascii(values), algorithm="sha256").hexdigest()


def _contents(request: HttpRequest) -> str:
    files = sha256()
    for _name, uploads in request.FILES.lists():
        for upload in uploads:
            for chunk in upload.chunks():
                files.update(chunk)
            upload.seek(0)
    return _digest(sorted(request.POST.lists()), files.hexdigest())


def _count_errors(request: HttpRequest) -> int:
    """A lone button that is refused redirects too, with its error in a message."""
    flashed = messages.get_messages(request)
    were_shown = getattr(flashed, "used", False)
    count = sum(message.level == messages.ERROR for message in flashed)
    flashed.used = were_shown  # type: ignore[union-attr]
    return count
