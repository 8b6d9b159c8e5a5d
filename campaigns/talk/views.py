"""The view of a campaign's talk, newest first. A poll redraws the list and never the form above it."""

from http import HTTPStatus

from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access.seats import managed_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.talk import selectors
from campaigns.talk.forms import RemarkForm
from campaigns.talk.services import post_remark
from campaigns.web.pages import page, posted, refusals_on, whole_number

PAGE_SIZE = 30


def talk(request: HttpRequest, campaign_id: int) -> HttpResponse:
    if request.method == "POST" and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    seat = managed_seat(request.user, campaign_id)
    remarks = selectors.talk(seat.campaign)
    newest = remarks.values_list("pk", flat=True).first() or 0
    polled = request.method == "GET" and "seen" in request.GET and "HX-Request" in request.headers
    if polled and request.GET["seen"] == str(newest):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    form = RemarkForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            post_remark(user=acting_user(request), campaign=seat.campaign, text=form.cleaned_data["text"])
            return redirect("talk", campaign_id)
    wanted = whole_number(request.GET, "remark")
    number = remarks.filter(pk__gt=wanted).count() // PAGE_SIZE + 1 if wanted else request.GET.get("page")
    shown = Paginator(remarks, PAGE_SIZE).get_page(number)
    template = "campaigns/talk/talk.html#remarks" if polled else "campaigns/talk/talk.html"
    return page(request, template, {"seat": seat, "form": form, "remarks": shown, "newest": newest})
