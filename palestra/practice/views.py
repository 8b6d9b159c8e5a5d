"""The page that starts a practice duel."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, refusals_flashed
from palestra.practice.services import practise


@login_required
def practice(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        with refusals_flashed(request):
            return redirect(
                practise(user=acting_user(request), school=request.POST.get("school", "swordsman"))
            )
    return page(request, "palestra/practice/practice.html", {})
