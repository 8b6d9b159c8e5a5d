"""Changing a warrior's sex, manner, or consent to ambushes."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.access.seats import Viewer, require_not_archived, seat_of
from campaigns.accounts.models import User
from campaigns.limits.checks import check_among
from warriors.models import Warrior, labels
from warriors.sheets.services.changes import lock_warrior

CHOICES = {"sex": ("", *labels.SEX), "manner": labels.MANNER, "allows_ambush": (True, False)}


def editable_traits(viewer: Viewer, warrior: Warrior) -> tuple[str, ...]:
    """A player decides for his own warrior, and a referee only for those that no player has."""
    seat = seat_of(viewer, warrior.campaign)
    if seat.plays and warrior.owner_id == viewer.pk:
        return ("sex", "allows_ambush")
    if seat.referees and not warrior.owner_id:
        return ("sex", "manner") if warrior.house else ("sex",)
    raise PermissionDenied(_("That warrior is not yours."))


@transaction.atomic
def set_character(*, user: User, warrior: Warrior, **traits: str | bool) -> None:
    lock_warrior(warrior)
    allowed = editable_traits(user, warrior)
    require_not_archived(warrior.campaign)
    for name, value in traits.items():
        check_among(name, value, CHOICES[name] if name in allowed else ())
        setattr(warrior, name, value)
    warrior.save(update_fields=list(traits))
