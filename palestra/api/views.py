"""The page of a user's tokens, and the API's reference page."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, posted, refusals_on, whole_number
from palestra.api.forms import TokenForm
from palestra.api.reference import calls_in, shapes_in
from palestra.api.services import create_token, issue_secret, revoke_token
from palestra.api.v1.errors import MEANINGS
from palestra.api.v1.root import api

# In the session: the id of the token whose secret the next page makes and shows.
NEW_TOKEN = "new_api_token"


@never_cache
@login_required
def tokens(request: HttpRequest) -> HttpResponse:
    user, form, secret = acting_user(request), TokenForm(posted(request)), ""
    if form.is_valid():
        with refusals_on(form):
            request.session[NEW_TOKEN] = create_token(user=user, **form.cleaned_data).pk
            return redirect("api_tokens")
    if request.method == "GET" and NEW_TOKEN in request.session:
        secret = issue_secret(user=user, token_id=request.session.pop(NEW_TOKEN))
    context = {"form": form, "secret": secret, "tokens": user.api_tokens.order_by("-pk")}
    return page(request, "palestra/api/tokens.html", context)


@login_required
@require_POST
def revoke(request: HttpRequest) -> HttpResponse:
    revoke_token(user=acting_user(request), token_id=whole_number(request.POST, "revoked") or 0)
    messages.success(request, _("That token no longer works."))
    return redirect("api_tokens")


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    document = api.get_openapi_schema()
    context = {
        "calls": calls_in(document),
        "shapes": shapes_in(document),
        "errors": MEANINGS,
        "origin": settings.ORIGIN,
        "limit": settings.LIMITS["api"],
    }
    return render(request, "palestra/api/docs.html", context)


@require_safe
def root(request: HttpRequest) -> HttpResponse:
    return redirect("api_docs")
