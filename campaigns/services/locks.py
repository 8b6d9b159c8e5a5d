"""Changes to a campaign and its members take turns on the campaign's row, before any other lock."""

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from campaigns.access import require_referee, require_running
from campaigns.accounts.models import User
from campaigns.models import Campaign


def lock(campaign: Campaign) -> None:
    """Hold the campaign until the transaction ends, and bring this copy of it up to date."""
    campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update())
    if campaign.practice:
        raise PermissionDenied(_("A practice ground has no members or settings to change."))


def lock_as_referee(user: User, campaign: Campaign) -> None:
    # The role is read under the lock, so two referees cannot remove each other at once.
    lock(campaign)
    require_referee(user, campaign)
    require_running(campaign)
