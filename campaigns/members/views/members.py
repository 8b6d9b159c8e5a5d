"""The members page, and the invitation links that a referee keeps on it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.access.seats import managed_seat, referee_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.members import selectors as members_selectors
from campaigns.members.services import joining
from campaigns.models import Role
from campaigns.web.pages import page, refusals_flashed


@require_safe
def members(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = managed_seat(request.user, campaign_id)
    campaign = seat.campaign
    context: dict[str, object] = {"seat": seat, "members": members_selectors.members_of(campaign)}
    if seat.referees and not campaign.archived:
        links = members_selectors.open_invitations(campaign)
        context |= {
            "manages": True,
            "roles": Role.choices,
            "join_requests": members_selectors.join_requests([campaign]),
            "invitations": [(link, request.build_absolute_uri(link.get_absolute_url())) for link in links],
        }
    return page(request, "campaigns/members/members.html", context)


@login_required
@require_POST
def invite(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = referee_seat(request.user, campaign_id).campaign
    with refusals_flashed(request):
        joining.invite(user=acting_user(request), campaign=campaign, role=request.POST.get("role", ""))
        messages.success(request, _("The link is ready. Copy it and send it to whoever you want."))
    return redirect("members", campaign_id)


@login_required
@require_POST
def revoke_invitation(request: HttpRequest, campaign_id: int, invitation_id: int) -> HttpResponse:
    campaign = referee_seat(request.user, campaign_id).campaign
    invitation = get_object_or_404(campaign.invitations, pk=invitation_id)
    with refusals_flashed(request):
        joining.revoke_invitation(user=acting_user(request), invitation=invitation)
        messages.success(request, _("That link no longer lets anyone in."))
    return redirect("members", campaign_id)
