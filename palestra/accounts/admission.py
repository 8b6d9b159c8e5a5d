"""Decides who may sign up. On a site by invitation, that is only a visitor whose `next` is a working link."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, resolve, reverse_lazy

from campaigns.accounts import adapter
from campaigns.members.selectors import invitation_by_token
from palestra.transfer.selectors import placeholder_by_token
from warriors.sheets.selectors.rosters import claim_by_token

TOKEN_LOOKUPS = {
    "invitation": invitation_by_token,
    "claim": claim_by_token,
    "claim_place": placeholder_by_token,
}


def is_working_invitation(path: str) -> bool:
    """Say whether the path is an invitation or a claim link that still works."""
    try:
        match = resolve(path.partition("?")[0])
    except Resolver404:
        return False
    find = TOKEN_LOOKUPS.get(match.url_name or "")
    return bool(find and find(match.kwargs["token"]))


class AccountAdapter(adapter.AccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.OPEN_SIGNUP or is_working_invitation(
            request.POST.get("next") or request.GET.get("next", "")
        )


def signup_context(request: HttpRequest) -> dict[str, object]:
    """Tell templates whether sign-up is by invitation, and the `entrance` for a visitor who has none."""
    entrance = reverse_lazy("account_signup" if settings.OPEN_SIGNUP else "account_login")
    return {"by_invitation": not settings.OPEN_SIGNUP, "entrance": entrance}
