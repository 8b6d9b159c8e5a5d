"""Banning, unbanning and appointing a referee.

There is no acting user here: a command needs no permission, and `services` checks that of the page.
"""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import transaction

from campaigns.access.locks import lock_for_management, lock_user
from campaigns.accounts.models import User
from campaigns.members.selectors import is_last_referee
from campaigns.members.services.joining import delete_join_request
from campaigns.models import Campaign, Role
from campaigns.notices.services.discord_mentions import set_discord_id
from combat.leaving.services import forfeit_all
from palestra.api.services import revoke_all_tokens
from palestra.leaving.services import archive_campaign, leave_campaign
from palestra.transfer.claiming import renew_all_links
from warriors.creation.services.rolling import retire_all
from warriors.models import Claim


@transaction.atomic
def ban(*, person: User) -> list[Campaign]:
    """Ban a user.

    Return the campaigns that the user cannot leave, because their other members have no other referee.
    """
    lock_user(person)
    campaigns = list(Campaign.objects.filter(members__user=person, practice=False).order_by("pk"))
    for campaign in campaigns:
        lock_for_management(campaign)
    without_referee = [campaign for campaign in campaigns if not _remove_from_campaign(person, campaign)]
    for join_request in person.join_requests.select_related("campaign"):
        delete_join_request(join_request.campaign, person)
    person.is_active = False
    person.save(update_fields=["is_active"])
    revoke_all_tokens(user=person)
    person.notices.update(mail_due=None, alert_due=None)
    person.devices.all().delete()
    set_discord_id(user=person, discord_id="")
    return without_referee


def unban(*, person: User) -> None:
    if person.is_active or person.is_placeholder:
        raise ValidationError(f"{person} is not banned.")
    # The user's sessions were only being ignored, and would now work again.
    sessions = Session.objects.iterator()
    session_keys = [one.pk for one in sessions if one.get_decoded().get(SESSION_KEY) == str(person.pk)]
    Session.objects.filter(pk__in=session_keys).delete()
    person.is_active = True
    person.save(update_fields=["is_active"])


@transaction.atomic
def appoint_referee(*, campaign: Campaign, person: User) -> None:
    """Make a member a referee, and remove any banned referee who stayed only for lack of another."""
    lock_for_management(campaign)
    if not person.is_active or not campaign.members.filter(user=person).update(role=Role.REFEREE):
        raise ValidationError(f"{person} is banned, or is not a member of {campaign}.")
    for member in campaign.members.filter(user__is_active=False).select_related("user"):
        if not member.user.is_placeholder:
            leave_campaign(user=member.user, campaign=campaign)


def _remove_from_campaign(person: User, campaign: Campaign) -> bool:
    """Take the user out of the campaign. Return False if the user must stay as its only referee."""
    member = campaign.members.get(user=person)
    if member.role == Role.REFEREE:
        # The banned referee has seen these links, and could come back through one under another name.
        campaign.invitations.update(revoked=True)
        Claim.objects.filter(warrior__campaign=campaign).delete()
        renew_all_links(campaign)
        if is_last_referee(member) and not campaign.archived:
            # A placeholder cannot be appointed, and now has a link that nobody can send.
            if campaign.members.filter(user__is_active=True).exclude(user=person).exists():
                forfeit_all(campaign=campaign, player=person)
                retire_all(campaign=campaign, owner=person)
                return False
            archive_campaign(user=person, campaign=campaign)
    leave_campaign(user=person, campaign=campaign)
    return True
