"""Row locks on campaigns and users.

Whatever changes a campaign, or anything in it, locks the campaign's row first. So PostgreSQL serialises each
campaign's writers as SQLite does the whole site's, and the rows inside a campaign may be locked in any order.
To lock several campaigns, lock them in order of id, and a user's row before any of them.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied
from django.db import connection
from django.utils.translation import gettext as _

from campaigns.access.seats import require_not_archived, require_referee
from campaigns.accounts.models import User
from campaigns.models import Campaign

# A little over the 0.1 s that a writer sleeps, at most, between its tries for SQLite's lock.
LONGEST_PAUSE = 0.12
_background_writer = threading.Lock()


def lock_campaign(campaign: Campaign) -> None:
    """Lock the campaign until the transaction ends, and reload this copy of it."""
    # With the key locked too, any commit of a row that points at the campaign would wait, and might deadlock.
    campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update(no_key=True))


def lock_campaign_by_id(campaign_id: int) -> None:
    """Lock the campaign without loading it. On SQLite this costs no query."""
    if connection.features.has_select_for_update:
        Campaign.objects.select_for_update(no_key=True).filter(pk=campaign_id).values_list("pk").first()


def lock_user(user: User) -> None:
    User.objects.select_for_update(no_key=True).filter(pk=user.pk).values_list("pk").first()


def lock_for_management(campaign: Campaign) -> None:
    """Lock the campaign for a change to its members or settings. Refuse a practice campaign."""
    lock_campaign(campaign)
    if campaign.practice:
        raise PermissionDenied(_("A practice ground has no members or settings to change."))


def lock_as_referee(user: User, campaign: Campaign) -> None:
    """Lock the campaign, and check that the user is its referee and that it is not archived."""
    # The role is read under the lock, so two referees cannot remove each other at once.
    lock_for_management(campaign)
    require_referee(user, campaign)
    require_not_archived(campaign)


@contextmanager
def yielding_to_requests() -> Iterator[None]:
    """Wrap each transaction of a long job, so that a pause follows it.

    SQLite keeps no queue of writers: a job that took the lock again at once would starve every request.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    # One job's pause is no use if another job fills it.
    with _background_writer:
        began = time.monotonic()
        yield
        time.sleep(min(2 * (time.monotonic() - began), LONGEST_PAUSE))
