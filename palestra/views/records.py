"""Taking things away: a sheet for a forum, a campaign's zip, and a user's own data."""

from allauth.decorators import rate_limit
from django import forms
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from campaigns.access.seats import visible_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, posted, refusals_on
from combat.exports.downloads import UNCACHED, download, for_forum, to_json
from palestra import keepsake
from palestra.personal_data import data_of
from palestra.services import erasing
from warriors.sheets.selectors.rosters import visible_warrior
from warriors.templatetags import sheet


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=gettext_lazy("Your password, to confirm"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


@require_safe
def sheet_for_forum(request: HttpRequest, warrior_id: int) -> HttpResponse:
    warrior, seat = visible_warrior(request.user, warrior_id)
    context = {
        "warrior": warrior,
        "origin": settings.ORIGIN,
        "martial": sheet.martial_arts(warrior) if seat.campaign.rules.martial_arts else None,
        **sheet.characteristics(warrior),
        **sheet.numbers(warrior),
    }
    html = render_to_string("palestra/records/sheet_text.html", context)
    about = {"seat": seat, "subject": warrior, "name": str(warrior)}
    return for_forum(request, html, f"warrior-{warrior_id}", about)


@require_safe
@login_required
def campaign_zip(request: HttpRequest, campaign_id: int) -> FileResponse:
    seat = visible_seat(request.user, campaign_id)
    if not seat.role:
        raise PermissionDenied(_("Only the members of this campaign can download it."))
    file = keepsake.pack(request.user, seat)
    return FileResponse(file, as_attachment=True, filename=f"campaign-{campaign_id}.zip", headers=UNCACHED)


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
            erasing.delete_account(user=user, password=form.cleaned_data["password"])
            auth.logout(request)
            messages.success(request, _("Your account is deleted. Thank you for playing."))
            return redirect("home")
    context = {"form": form, "needing": erasing.needing_a_referee(user)}
    return page(request, "palestra/records/delete_account.html", context)
