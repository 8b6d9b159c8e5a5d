"""The operator's pages for users and campaigns."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.accounts.forms import PasswordForm
from campaigns.accounts.models import User
from campaigns.accounts.signed_in import acting_user
from campaigns.notices.selectors import confirmed_address
from campaigns.pictures.selectors import quota_of
from campaigns.web.pages import posted, refusals_flashed, refusals_on
from palestra.operator import selectors
from palestra.operator.forms import AppointForm, BanForm
from palestra.operator.services import people
from palestra.operator.views.access import operator_only, operator_page, page_of

ENTRIES_SHOWN = 10
MAX_SEARCH = 100


def _person(user_id: int) -> User:
    return get_object_or_404(selectors.accounts(), pk=user_id)


def _search(request: HttpRequest) -> dict[str, Any]:
    return {"words": request.GET.get("q", "").strip()[:MAX_SEARCH], "show": request.GET.get("show", "")}


@operator_only
@require_safe
def users(request: HttpRequest) -> HttpResponse:
    search = _search(request)
    filters = {"banned": _("Banned users"), "operators": _("Operators")}
    found = page_of(request, selectors.find_users(**search))
    return operator_page(request, "users", "users", {**search, "filters": filters, "page": found})


@operator_only
@require_safe
def user(request: HttpRequest, user_id: int) -> HttpResponse:
    return _user_page(request, _person(user_id))


def _user_page(request: HttpRequest, person: User, **sent: Any) -> HttpResponse:
    context = {
        "person": person,
        "is_confirmed": bool(confirmed_address(person)),
        "memberships": selectors.memberships_of(person),
        "entries": selectors.log_entries().filter(person=person)[:ENTRIES_SHOWN],
        "obstacle": selectors.obstacle_to_reset_link(person),
        "link": request.session.pop(_link_key(person), ""),
        "ban_form": BanForm(),
        "reset_form": PasswordForm(),
    }
    return operator_page(request, "user", "users", context | sent)


def _link_key(person: User) -> str:
    return f"reset_link_{person.pk}"


@operator_only
@require_POST
def ban(request: HttpRequest, user_id: int) -> HttpResponse:
    person, form = _person(user_id), BanForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            stranded = people.ban_user(user=acting_user(request), person=person, **form.cleaned_data)
            messages.success(request, _("%(name)s is banned.") % {"name": person})
            for one in stranded:
                messages.warning(request, _("%(name)s now has no referee. Appoint one.") % {"name": one})
            return redirect("operator_user", user_id)
    return _user_page(request, person, ban_form=form)


@operator_only
@require_POST
def unban(request: HttpRequest, user_id: int) -> HttpResponse:
    person = _person(user_id)
    with refusals_flashed(request):
        people.unban_user(user=acting_user(request), person=person)
        messages.success(request, _("%(name)s may sign in again.") % {"name": person})
    return redirect("operator_user", user_id)


@operator_only
@require_POST
def reset_link(request: HttpRequest, user_id: int) -> HttpResponse:
    person, form = _person(user_id), PasswordForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            link = people.make_reset_link(user=acting_user(request), person=person, **form.cleaned_data)
            request.session[_link_key(person)] = link
            return redirect("operator_user", user_id)
    return _user_page(request, person, reset_form=form)


@operator_only
@require_safe
def campaigns(request: HttpRequest) -> HttpResponse:
    search = _search(request)
    filters = {
        "no_referee": _("With no referee"),
        "private": _("Private campaigns"),
        "archived": _("Archived campaigns"),
    }
    found = page_of(request, selectors.find_campaigns(**search))
    return operator_page(request, "campaigns", "campaigns", {**search, "filters": filters, "page": found})


@operator_only
def campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    found = get_object_or_404(selectors.campaigns(), pk=campaign_id)
    form = AppointForm(posted(request), campaign=found)
    if form.is_valid():
        with refusals_on(form):
            people.appoint(user=acting_user(request), campaign=found, **form.cleaned_data)
            message = _("%(name)s is now a referee, and the members have been told.")
            messages.success(request, message % {"name": form.cleaned_data["person"]})
            return redirect("operator_campaign", campaign_id)
    context = {
        "campaign": found,
        "page": page_of(request, selectors.members_of(found)),
        "can_open": found.public or found.members.filter(user=acting_user(request)).exists(),
        "quota": quota_of(found),
        "form": form,
        "has_candidates": selectors.possible_referees(found).exists(),
    }
    return operator_page(request, "campaign", "campaigns", context)
