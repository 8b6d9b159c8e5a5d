"""Checks of permission and status that the services of several features share."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils.translation import gettext as _

from combat.models import Combatant, Fight
from combat.selectors.fights import Part
from combat.services.refusals import refusal


def require_referee(part: Part) -> None:
    if not part.referees:
        raise PermissionDenied(_("Only this fight's referee can do that."))


def own_combatant(part: Part, number: int) -> Combatant:
    """The fighter with that number, who must be one of the user's own."""
    for combatant in part.own:
        if combatant.number == number:
            return combatant
    raise PermissionDenied(_("That warrior is not yours."))


def require_under_way(fight: Fight) -> None:
    if fight.status not in Fight.UNDER_WAY:
        raise refusal("over")


def require_not_suspended(fight: Fight) -> None:
    if fight.is_suspended:
        raise refusal("held")


def require_reason(reason: str) -> None:
    if not reason.strip():
        raise ValidationError({"text": _("Give a reason, for everyone to read.")})
