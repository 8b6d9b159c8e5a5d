"""Views for a user's preferences. allauth provides those for signing up and in."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.accounts import services
from campaigns.accounts.forms import PreferencesForm
from campaigns.accounts.signed_in import acting_user
from campaigns.web.edits import Edit
from campaigns.web.pages import back, page, posted

SECONDS_IN_A_YEAR = 365 * 24 * 60 * 60


def _set_language_cookie(response: HttpResponse, language: str) -> HttpResponse:
    """Store the language in a cookie, for the pages seen while signed out."""
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, language, max_age=SECONDS_IN_A_YEAR, samesite="Lax")
    return response


@login_required
def preferences(request: HttpRequest) -> HttpResponse:
    user = acting_user(request)
    initial = {"language": translation.get_language(), "time_zone": user.time_zone}
    form = PreferencesForm(posted(request), initial=initial)
    edit = Edit(form)
    if edit.is_valid():
        services.set_language(user=user, language=form.cleaned_data["language"])
        services.set_time_zone(user=user, time_zone=form.cleaned_data["time_zone"])
        with translation.override(user.language):
            messages.success(request, _("Your preferences are saved."))
        return _set_language_cookie(redirect("preferences"), user.language)
    return page(request, "campaigns/accounts/preferences.html", {"form": form, "edit": edit})


@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        messages.error(request, _("Choose one of the languages offered."))
        return back(request, "/")
    if request.user.is_authenticated:
        services.set_language(user=acting_user(request), language=language)
    return _set_language_cookie(back(request, "/"), language)
