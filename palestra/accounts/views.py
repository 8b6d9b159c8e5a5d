"""Downloading a user's own data, and deleting the account."""

from allauth.decorators import rate_limit
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from campaigns.accounts.forms import PasswordForm
from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, posted, refusals_on
from combat.exports.downloads import download, to_json
from palestra.accounts import services as accounts
from palestra.accounts.personal_data import data_of


@require_safe
@login_required
def own_data(request: HttpRequest) -> HttpResponse:
    return download(to_json(data_of(acting_user(request))), "palestra-data.json")


@sensitive_post_parameters()
@login_required
@rate_limit(action="change_password")  # type: ignore[untyped-decorator]
def delete_account(request: HttpRequest) -> HttpResponse:
    user, form = acting_user(request), PasswordForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            accounts.delete_account(user=user, password=form.cleaned_data["password"])
            auth.logout(request)
            messages.success(request, _("Your account is deleted. Thank you for playing."))
            return redirect("home")
    context = {"form": form, "needing": accounts.needing_a_referee(user)}
    return page(request, "palestra/accounts/delete_account.html", context)
