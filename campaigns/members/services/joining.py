"""Joining a campaign, by an invitation link or by a request. Neither ever lowers a member's role."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_as_referee, lock_for_management
from campaigns.access.seats import require_not_archived, seat_of
from campaigns.accounts.models import User
from campaigns.members import hooks
from campaigns.members.selectors import admits_at_once
from campaigns.members.services.roles import check_role
from campaigns.models import Campaign, Invitation, JoinRequest, Member, Role
from campaigns.notices.models import Kind
from campaigns.notices.selectors import referees_of
from campaigns.notices.services.notify import Topic, replace_notices, tell, withdraw_notices
from campaigns.notices.wording import excerpt
from campaigns.prose.fields import check_prose


def outranks(role: str, held: str | None) -> bool:
    """Say whether `role` is higher than the current one, which is None for a non-member."""
    return held is None or Role.values.index(role) < Role.values.index(held)


@transaction.atomic
def invite(*, user: User, campaign: Campaign, role: str) -> Invitation:
    lock_as_referee(user, campaign)
    check_role(role)
    return Invitation.objects.create(campaign=campaign, role=role)


@transaction.atomic
def revoke_invitation(*, user: User, invitation: Invitation) -> None:
    lock_as_referee(user, invitation.campaign)
    invitation.revoked = True
    invitation.save(update_fields=["revoked"])


@transaction.atomic
def accept_invitation(*, user: User, invitation: Invitation) -> None:
    lock_for_management(invitation.campaign)
    require_not_archived(invitation.campaign)
    invitation.refresh_from_db(fields=["revoked"])
    if invitation.revoked:
        raise ValidationError(_("This invitation no longer works."), code="revoked")
    admit(invitation.campaign, user, invitation.role)


@transaction.atomic
def ask_to_join(*, user: User, campaign: Campaign, role: str = Role.PLAYER, message: str = "") -> JoinRequest:
    """Ask to join a campaign.

    If it admits players by itself, the user joins at once and no request is kept.
    """
    lock_for_management(campaign)
    require_not_archived(campaign)
    if seat_of(user, campaign).role:
        raise ValidationError(_("You are already in this campaign."), code="member")
    if not campaign.public:
        raise PermissionDenied(_("This campaign can only be joined by invitation."))
    if role not in (Role.PLAYER, Role.SPECTATOR):
        raise ValidationError({"role": _("Choose one of the roles offered.")})
    check_prose(message)
    asked = {"role": role, "message": message}
    data = {"name": user.username, "quote": excerpt(message)}
    if admits_at_once(user, campaign, role):
        admit(campaign, user, role)
        where = campaign, _topic_key(campaign, user), reverse("members", args=[campaign.pk])
        tell(referees_of(campaign), Kind.JOINED, *where, name=data["name"], quote=data["quote"])
        return JoinRequest(campaign=campaign, user=user, **asked)
    request = JoinRequest.objects.update_or_create(campaign=campaign, user=user, defaults=asked)[0]
    topic = Topic(campaign, _topic_key(campaign, user), reverse("desk"), lambda: data)
    replace_notices(topic, [(referee, Kind.JOIN_REQUEST) for referee in referees_of(campaign)])
    return request


@transaction.atomic
def withdraw_request(*, user: User, campaign: Campaign) -> None:
    lock_for_management(campaign)
    delete_join_request(campaign, user)


@transaction.atomic
def answer_request(*, user: User, campaign: Campaign, request_id: int, accept: bool) -> JoinRequest:
    lock_as_referee(user, campaign)
    asked = campaign.join_requests.filter(pk=request_id).select_related("user").first()
    if not asked:
        raise ValidationError(_("That request has already been answered or withdrawn."), code="stale")
    if not accept:
        delete_join_request(campaign, asked.user)
    else:
        admit(campaign, asked.user, asked.role)
        key, data = _topic_key(campaign, asked.user), {"name": campaign.name}
        replace_notices(
            Topic(campaign, key, campaign.get_absolute_url(), lambda: data), [(asked.user, Kind.ADMITTED)]
        )
    return asked


def admit(campaign: Campaign, person: User, role: str) -> None:
    """The caller has locked the campaign, and checked that he may come in."""
    if outranks(role, seat_of(person, campaign).role):
        Member.objects.update_or_create(campaign=campaign, user=person, defaults={"role": role})
        for hook in hooks.after_admission:
            hook(campaign, person)
    delete_join_request(campaign, person)


def delete_join_request(campaign: Campaign, person: User) -> None:
    """Delete a join request and withdraw its notices. The caller must have locked the campaign."""
    campaign.join_requests.filter(user=person).delete()
    withdraw_notices(_topic_key(campaign, person))


def _topic_key(campaign: Campaign, person: User) -> str:
    return f"joining:{campaign.pk}:{person.pk}"
