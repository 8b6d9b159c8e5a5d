"""Serving and changing portraits.

They are served only here, so that they are as private as their campaign.
"""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, posted, refusals_flashed, refusals_on
from warriors.portraits.forms import PortraitForm
from warriors.portraits.services import require_may_set_portrait, set_portrait
from warriors.sheets.selectors.rosters import portrayed_warrior, visible_warrior


@require_safe
def portrait(request: HttpRequest, warrior_id: int) -> HttpResponse:
    warrior = portrayed_warrior(request.user, warrior_id)
    try:
        with warrior.portrait.open("rb") as file:
            picture = file.read()
    except FileNotFoundError:
        raise Http404 from None
    return HttpResponse(
        picture, content_type="image/webp", headers={"Cache-Control": "private, max-age=3600"}
    )


@login_required
def change(request: HttpRequest, warrior_id: int) -> HttpResponse:
    user = acting_user(request)
    warrior, seat = visible_warrior(user, warrior_id)
    require_may_set_portrait(user, warrior)
    if "remove" in request.POST:
        with refusals_flashed(request):
            set_portrait(user=user, warrior=warrior, upload=None)
        return redirect(warrior)
    form = PortraitForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            set_portrait(user=user, warrior=warrior, upload=form.cleaned_data["picture"])
            return redirect(warrior)
    return page(
        request, "warriors/portraits/change_portrait.html", {"seat": seat, "warrior": warrior, "form": form}
    )
