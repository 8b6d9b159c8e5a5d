"""Views for joining a campaign. Opening an invitation link changes nothing: only a POST joins."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access.seats import managed_seat, referee_seat, seat_of
from campaigns.accounts.signed_in import acting_user
from campaigns.members import selectors as members
from campaigns.members.forms import JoinForm
from campaigns.members.services import joining
from campaigns.web.pages import back, page, posted, refusals_flashed, refusals_on


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    link = members.invitation_by_token(token)
    if not link:
        return render(request, "campaigns/members/dead_invitation.html", status=404)
    if not joining.outranks(link.role, seat_of(request.user, link.campaign).role):
        messages.info(request, _("You are already in this campaign."))
        return redirect(link.campaign)
    if request.method == "POST":
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        with refusals_flashed(request):
            joining.accept_invitation(user=acting_user(request), invitation=link)
            messages.success(request, _("Welcome to %(campaign)s.") % {"campaign": link.campaign})
            return redirect(link.campaign)
        return redirect(link)
    return page(request, "campaigns/members/invitation.html", {"invitation": link})


@login_required
def ask_to_join(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = managed_seat(request.user, campaign_id)
    if seat.role:
        messages.info(request, _("You are already in this campaign."))
        return redirect(seat.campaign)
    form = JoinForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            asked = joining.ask_to_join(
                user=acting_user(request), campaign=seat.campaign, **form.cleaned_data
            )
            if not asked.pk:
                messages.success(request, _("Welcome to %(campaign)s.") % {"campaign": seat.campaign})
            return redirect(seat.campaign)
    context = {"seat": seat, "form": form, "at_once": members.admits_at_once(request.user, seat.campaign)}
    return page(request, "campaigns/members/ask_to_join.html", context)


@login_required
@require_POST
def withdraw_request(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user = acting_user(request)
    # Whoever has asked may withdraw, even from a campaign that he can no longer see.
    campaign = members.asked_to_join(user, campaign_id) or managed_seat(user, campaign_id).campaign
    joining.withdraw_request(user=user, campaign=campaign)
    return redirect(campaign if campaign.public else "home")


@login_required
@require_POST
def answer_request(request: HttpRequest, campaign_id: int, request_id: int, accept: bool) -> HttpResponse:
    campaign = referee_seat(request.user, campaign_id).campaign
    with refusals_flashed(request):
        join_request = joining.answer_request(
            user=acting_user(request), campaign=campaign, request_id=request_id, accept=accept
        )
        message = _("%(name)s has joined the campaign.") if accept else _("You turned down %(name)s.")
        messages.success(request, message % {"name": join_request.user})
    return back(request, reverse("members", args=[campaign_id]))
