"""Who may sign up. On a site by invitation, only someone on his way to a link that still works."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, resolve, reverse_lazy

from campaigns.accounts import adapter
from campaigns.members.selectors import invitation_by_token
from warriors.sheets.selectors.rosters import claim_by_token

LINKS = {"invitation": invitation_by_token, "claim": claim_by_token}


def invites(path: str) -> bool:
    try:
        match = resolve(path.partition("?")[0])
    except Resolver404:
        return False
    find = LINKS.get(match.url_name or "")
    return bool(find and find(match.kwargs["token"]))


class AccountAdapter(adapter.AccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.OPEN_SIGNUP or invites(request.POST.get("next") or request.GET.get("next", ""))


def context(request: HttpRequest) -> dict[str, object]:
    """The `entrance` is where a stranger with no invitation is sent."""
    entrance = reverse_lazy("account_signup" if settings.OPEN_SIGNUP else "account_login")
    return {"by_invitation": not settings.OPEN_SIGNUP, "entrance": entrance}
