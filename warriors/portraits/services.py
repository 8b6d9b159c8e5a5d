"""Setting and removing a portrait. The old file is deleted only after the change is committed."""

import secrets
from typing import IO

from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.access.seats import Viewer, require_not_archived, seat_of
from campaigns.accounts.models import User
from warriors.models import Warrior
from warriors.portraits.images import portrait_from
from warriors.sheets.services.changes import lock_warrior


def require_may_set_portrait(viewer: Viewer, warrior: Warrior) -> None:
    seat = seat_of(viewer, warrior.campaign)
    if not (seat.referees or (seat.plays and warrior.owner_id == viewer.pk)):
        raise PermissionDenied(_("That warrior is not yours."))


def set_portrait(*, user: User, warrior: Warrior, upload: IO[bytes] | None) -> None:
    """Replace a warrior's portrait or, with no `upload`, remove it."""
    require_may_set_portrait(user, warrior)
    require_not_archived(warrior.campaign)
    # Decoding is slow, so it is done before any lock is taken.
    picture = portrait_from(upload) if upload is not None else None
    with transaction.atomic():
        lock_warrior(warrior)
        require_may_set_portrait(user, warrior)
        old, storage = warrior.portrait.name, warrior.portrait.storage
        if picture:
            warrior.portrait.save(f"{secrets.token_hex(12)}.webp", ContentFile(picture), save=False)
        else:
            warrior.portrait = ""
        warrior.save(update_fields=["portrait"])
        if old:
            transaction.on_commit(lambda: storage.delete(old), robust=True)
