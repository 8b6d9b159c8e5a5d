"""Writing an epitaph, the only part of a dead warrior's sheet that his player can change."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.access.seats import Seat, Viewer, require_not_archived, seat_of
from campaigns.accounts.models import User
from warriors.models import Warrior
from warriors.rules.limits import MAX_EPITAPH
from warriors.sheets.services.changes import lock_warrior


def require_may_write_epitaph(viewer: Viewer, warrior: Warrior, seat: Seat) -> None:
    if not (seat.referees or (seat.plays and warrior.owner_id == viewer.pk)):
        raise PermissionDenied(_("Only a warrior's player or a referee can write the epitaph."))


@transaction.atomic
def write_epitaph(*, user: User, warrior: Warrior, text: str) -> None:
    lock_warrior(warrior)
    require_may_write_epitaph(user, warrior, seat_of(user, warrior.campaign))
    require_not_archived(warrior.campaign)
    if warrior.status != Warrior.Status.DEAD:
        raise ValidationError(_("Only the fallen have an epitaph."), code="alive")
    text = " ".join(text.split())
    if len(text) > MAX_EPITAPH:
        message = _("The stone has room for %(most)d characters.") % {"most": MAX_EPITAPH}
        raise ValidationError({"text": message})
    warrior.epitaph = text
    warrior.save(update_fields=["epitaph"])
