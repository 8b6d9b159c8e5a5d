"""What every change to a sheet shares: the warrior's lock, common checks, and the line in his history."""

from secrets import randbelow
from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied, ValidationError
from django.utils.translation import gettext as _

from campaigns.access.locks import lock_campaign_by_id
from campaigns.access.seats import require_not_archived, require_player
from campaigns.accounts.models import User
from campaigns.models import Campaign
from warriors.models import Change, Warrior
from warriors.sheets.services import hooks
from warriors.sheets.services.notices import announce, update_requests

LOSSES = (Change.Kind.TRANSFERRED, Change.Kind.CLAIMED, Change.Kind.RETIRED, Change.Kind.DIED)


def lock_warrior(warrior: Warrior) -> None:
    """Lock the warrior and reload him, since the caller's copy may be older than another request's write."""
    lock_campaign_by_id(warrior.campaign_id)
    warrior.refresh_from_db(from_queryset=Warrior.objects.select_for_update())


def lock_own_warrior(user: User, warrior: Warrior) -> None:
    """Lock the warrior, and check that he is alive and that the user plays him."""
    lock_warrior(warrior)
    if warrior.owner_id != user.pk:
        raise PermissionDenied(_("That warrior is not yours."))
    require_player(user, warrior.campaign)
    require_not_archived(warrior.campaign)
    if not warrior.living:
        raise ValidationError(_("This warrior's story is over, and the sheet cannot change."), code="gone")


def require_unengaged(warrior: Warrior) -> None:
    if warrior.engaged:
        message = _("%(name)s is in a fight. Wait until it is closed.") % {"name": warrior}
        raise ValidationError(message, code="engaged")


def require_martial(campaign: Campaign) -> None:
    if not campaign.rules.martial_arts:
        raise ValidationError(_("This campaign does not use the martial arts."), code="not_martial")


def roll_die(sides: int) -> int:
    return 1 + randbelow(sides)


def settle_loss(warrior: Warrior, change: Change.Kind) -> None:
    """Deal with the requests and challenges of a warrior who has changed hands, retired or died."""
    update_requests(warrior, change)
    for hook in hooks.after_player_loses_warrior:
        hook(warrior, change)


def record_change(
    warrior: Warrior,
    change: Change.Kind,
    /,
    *,
    actor: User | None = None,
    fight_id: int | None = None,
    post_number: int | None = None,
    note: str = "",
    **data: Any,
) -> Change:
    """Add a line to the warrior's history, and send any notice that it calls for."""
    announce(warrior, change, actor, note)
    if change in LOSSES:
        settle_loss(warrior, change)
    return warrior.history.create(
        kind=change,
        actor=actor,
        fight_id=fight_id,
        post_number=post_number,
        note=note,
        data=msgspec.to_builtins(data),
    )
