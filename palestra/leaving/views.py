"""Views for leaving, removing a member, changing a role and archiving.

These may end fights, so each first shows what will happen, and acts only on a POST.
"""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.access.seats import managed_seat, referee_seat
from campaigns.accounts.signed_in import acting_user
from campaigns.members.selectors import is_last_referee, members_of
from campaigns.models import Campaign, Member, Role
from campaigns.web.pages import page, refusals_flashed
from palestra.leaving import services as leaving


def _redirect_for_missing_member(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    messages.info(request, _("That person is no longer in this campaign."))
    return redirect("members", campaign.pk)


def _must_stay_referee(member: Member) -> bool:
    return is_last_referee(member) and not member.campaign.archived


@login_required
def leave(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = managed_seat(request.user, campaign_id)
    user = acting_user(request)
    member = members_of(seat.campaign).filter(user=user).first()
    if not member:
        return redirect(seat.campaign)
    if request.method == "POST":
        with refusals_flashed(request):
            leaving.leave_campaign(user=user, campaign=seat.campaign)
            messages.success(request, _("You have left %(campaign)s.") % {"campaign": seat.campaign})
            return redirect("/")
        return redirect("members", campaign_id)
    return page(
        request, "palestra/leaving/leave.html", {"seat": seat, "last_referee": is_last_referee(member)}
    )


@login_required
def remove_member(request: HttpRequest, campaign_id: int, member_id: int) -> HttpResponse:
    seat = referee_seat(request.user, campaign_id)
    user = acting_user(request)
    member = members_of(seat.campaign).filter(pk=member_id).first()
    if not member:
        return _redirect_for_missing_member(request, seat.campaign)
    if member.user == user:
        return redirect("leave", campaign_id)
    if request.method == "POST":
        with refusals_flashed(request):
            leaving.remove_member(user=user, campaign=seat.campaign, person=member.user)
            messages.success(request, _("%(name)s is out of the campaign.") % {"name": member.user})
        return redirect("members", campaign_id)
    return page(request, "palestra/leaving/remove_member.html", {"seat": seat, "member": member})


@login_required
def change_role(request: HttpRequest, campaign_id: int, member_id: int) -> HttpResponse:
    seat = referee_seat(request.user, campaign_id)
    member = members_of(seat.campaign).filter(pk=member_id).first()
    if not member:
        return _redirect_for_missing_member(request, seat.campaign)
    if request.method == "POST":
        role = request.POST.get("role", "")
        with refusals_flashed(request):
            leaving.change_role(
                user=acting_user(request), campaign=seat.campaign, person=member.user, role=role
            )
            names = {"name": member.user, "role": Role(role).label}
            messages.success(request, _("%(name)s has a new role: %(role)s.") % names)
        return redirect("members", campaign_id)
    context = {"seat": seat, "member": member, "roles": Role.choices, "needed": _must_stay_referee(member)}
    return page(request, "palestra/leaving/change_role.html", context)


@login_required
def archive(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = referee_seat(request.user, campaign_id)
    if seat.campaign.archived:
        return redirect("campaign_settings", campaign_id)
    if request.method == "POST":
        with refusals_flashed(request):
            leaving.archive_campaign(user=acting_user(request), campaign=seat.campaign)
        return redirect("campaign_settings", campaign_id)
    return page(request, "palestra/leaving/archive.html", {"seat": seat})
