"""Whatever changes a campaign, or anything in it, takes turns on the campaign's row before any other of its.

So PostgreSQL does for each campaign what SQLite does for the whole site, and the rows inside one may be
locked in any order. Whoever needs several campaigns takes them by id, and a user's own row before them.
"""

from django.core.exceptions import PermissionDenied
from django.db import connection
from django.utils.translation import gettext as _

from campaigns.access.seats import require_referee, require_running
from campaigns.accounts.models import User
from campaigns.models import Campaign


def lock_campaign(campaign: Campaign) -> None:
    """Hold the campaign until the transaction ends, and bring this copy of it up to date."""
    # With the key locked too, any commit of a row that points at the campaign would wait, and might deadlock.
    campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update(no_key=True))


def lock_campaign_by_id(campaign_id: int) -> None:
    """For a caller that goes on to reread a row of its own. On SQLite it costs no query."""
    if connection.features.has_select_for_update:
        Campaign.objects.select_for_update(no_key=True).filter(pk=campaign_id).values_list("pk").first()


def lock_user(user: User) -> None:
    User.objects.select_for_update(no_key=True).filter(pk=user.pk).values_list("pk").first()


def lock_for_management(campaign: Campaign) -> None:
    """Hold it for a change to its members or its settings."""
    lock_campaign(campaign)
    if campaign.practice:
        raise PermissionDenied(_("A practice ground has no members or settings to change."))


def lock_as_referee(user: User, campaign: Campaign) -> None:
    # The role is read under the lock, so two referees cannot remove each other at once.
    lock_for_management(campaign)
    require_referee(user, campaign)
    require_running(campaign)
