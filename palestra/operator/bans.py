"""The operator's bans. No page leads here, so there is no acting user and no permission to check."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import transaction

from campaigns.access.locks import lock_for_management, lock_user
from campaigns.accounts.models import User
from campaigns.members.selectors import is_last_referee
from campaigns.members.services.joining import delete_join_request
from campaigns.models import Campaign, Role
from combat.leaving.services import forfeit_all
from palestra.leaving.services import archive_campaign, leave_campaign
from warriors.creation.services.rolling import retire_all
from warriors.models import Claim


@transaction.atomic
def ban(*, person: User) -> list[Campaign]:
    """Returns the campaigns that he cannot leave, because their other members have no other referee."""
    lock_user(person)
    campaigns = list(Campaign.objects.filter(members__user=person, practice=False).order_by("pk"))
    for campaign in campaigns:
        lock_for_management(campaign)
    kept = [campaign for campaign in campaigns if not _withdraw(person, campaign)]
    for asked in person.join_requests.select_related("campaign"):
        delete_join_request(asked.campaign, person)
    person.is_active = False
    person.save(update_fields=["is_active"])
    person.notices.update(mail_due=None)
    return kept


def unban(*, person: User) -> None:
    if person.is_active:
        raise ValidationError(f"{person} is not banned.")
    # His sessions were only being ignored, and would now work again.
    sessions = Session.objects.iterator()
    his = [one.pk for one in sessions if one.get_decoded().get(SESSION_KEY) == str(person.pk)]
    Session.objects.filter(pk__in=his).delete()
    person.is_active = True
    person.save(update_fields=["is_active"])


@transaction.atomic
def appoint_referee(*, campaign: Campaign, person: User) -> None:
    """Any banned referee, who stayed only for want of another, then leaves."""
    lock_for_management(campaign)
    if not person.is_active or not campaign.members.filter(user=person).update(role=Role.REFEREE):
        raise ValidationError(f"{person} is banned, or is not a member of {campaign}.")
    for member in campaign.members.filter(user__is_active=False).select_related("user"):
        leave_campaign(user=member.user, campaign=campaign)


def _withdraw(person: User, campaign: Campaign) -> bool:
    member = campaign.members.get(user=person)
    if member.role == Role.REFEREE:
        # He has seen these links, and could come back through one under another name.
        campaign.invitations.update(revoked=True)
        Claim.objects.filter(warrior__campaign=campaign).delete()
        if is_last_referee(member) and not campaign.archived:
            if campaign.members.count() > 1:
                forfeit_all(campaign=campaign, player=person)
                retire_all(campaign=campaign, owner=person)
                return False
            archive_campaign(user=person, campaign=campaign)
    leave_campaign(user=person, campaign=campaign)
    return True
