"""Changing a member's role, and removing a member. A campaign keeps a referee until it is archived.

Views use `palestra.leaving.services`, which also settles the fights and warriors of whoever stops playing.
"""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_as_referee, lock_for_management
from campaigns.accounts.models import User
from campaigns.members.selectors import is_last_referee
from campaigns.models import Campaign, Member, Role


def check_role(role: str) -> None:
    if role not in Role.values:
        raise ValidationError({"role": _("Choose one of the roles offered.")})


@transaction.atomic
def set_role(*, user: User, campaign: Campaign, person: User, role: str) -> None:
    lock_as_referee(user, campaign)
    check_role(role)
    member = _member(campaign, person)
    if role == Role.REFEREE and person.is_placeholder:
        raise ValidationError({"role": _("Only someone who has arrived can be a referee.")})
    if member.role == Role.REFEREE and role != Role.REFEREE:
        _step_down(campaign, member)
    member.role = role
    member.save(update_fields=["role"])


@transaction.atomic
def drop_member(*, user: User, campaign: Campaign, person: User) -> None:
    """Remove a member. Members may remove themselves, even from an archived campaign."""
    if person == user:
        lock_for_management(campaign)
    else:
        lock_as_referee(user, campaign)
    member = _member(campaign, person)
    if member.role == Role.REFEREE:
        _step_down(campaign, member)
    member.delete()


def _member(campaign: Campaign, person: User) -> Member:
    member = campaign.members.filter(user=person).first()
    if not member:
        raise ValidationError(_("%(name)s is not in this campaign.") % {"name": person}, code="no_member")
    return member


def _step_down(campaign: Campaign, referee: Member) -> None:
    if is_last_referee(referee) and not campaign.archived:
        message = _("A campaign needs a referee. Make someone else a referee first, or archive it.")
        raise ValidationError(message, code="last_referee")
    # The outgoing referee has seen these links, and could use one to take the role back.
    campaign.invitations.filter(role=Role.REFEREE).update(revoked=True)
