"""Calling off a fight that has not begun, or taking a fighter out of it."""

from collections.abc import Callable
from functools import partial

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from combat.challenges.selectors import taker_of
from combat.challenges.services.places import remove_combatants, undo_agreement
from combat.challenges.services.proposing import add_comment, require_status
from combat.models import Combatant, Fight
from combat.models.tournaments import Match
from combat.selectors import news
from combat.selectors.fights import Part
from combat.selectors.sides import DUEL
from combat.services.checks import require_referee
from combat.services.locked_fight import LockedFight
from combat.services.pipeline import change_fight


def call_off(*, user: User, fight: Fight, text: str = "") -> None:
    """Decline, withdraw or refuse a fight that has not begun.

    A guest in a melee, or one who took up an open challenge that is not yet agreed, only leaves his place.
    """
    with change_fight(user, fight) as locked:
        part = locked.part
        proposed = part.seat.plays and fight.proposer_id == user.pk and fight.places > DUEL
        if not part.own and not proposed:
            require_referee(locked.part)
        require_status(locked, *Fight.UNBEGUN)
        require_may_put_off(locked)
        add_comment(locked, text)
        if taker_of(part) in part.own or (fight.places > DUEL and not proposed and not part.referees):
            leave(locked, part.own)
        else:
            cancel(locked, partial(_who_called_off, part))


def _who_called_off(part: Part) -> str:
    said = _("A referee called it off.")
    if part.interested:
        said = _("%(name)s will not fight it.") % {"name": part.interested[0]}
    elif not part.referees:
        said = _("Whoever proposed it has taken it back.")
    if news.tournament_name(part.fight):
        return said + "\n" + _("The match is not decided, and its fight is made again.")
    return said


def require_may_put_off(locked: LockedFight) -> None:
    """Let players put off a match only once: each new fight has a new clock, so it could go on for ever."""
    if not locked.part.referees and Match.objects.filter(fight=locked.fight, called_off__gt=0).exists():
        message = _("This match has been put off before. Fight it, or concede it on the tournament's page.")
        raise ValidationError(message, code="put_off")


def turn_away(*, user: User, fight: Fight, taker: int) -> None:
    """Refuse the combatant with the id `taker`, who took up an open challenge. It is then open again."""
    with change_fight(user, fight) as locked:
        if fight.proposer_id != user.pk or not locked.part.own:
            raise PermissionDenied(_("Only the challenger can turn a rival away."))
        waiting = taker_of(locked.part)
        if not waiting or waiting.pk != taker:
            raise ValidationError(_("That warrior is no longer waiting for your answer."), code="stale")
        _reopen(locked, waiting, lambda: _("The challenger turned down that warrior or that loadout."))


def leave(locked: LockedFight, leavers: list[Combatant], why: Callable[[], str] | None = None) -> None:
    """Remove fighters before the start.

    That reopens a challenge that was only taken up, and cancels any other duel, or a melee with nobody left.
    """
    if leavers == [taker_of(locked.part)]:
        _reopen(locked, leavers[0], why)
    elif locked.fight.places <= DUEL or len(leavers) == len(locked.combatants):
        cancel(locked, why)
    else:
        remove_combatants(locked, leavers, why)


def _reopen(locked: LockedFight, taker: Combatant, why: Callable[[], str] | None) -> None:
    remove_combatants(locked, [taker], why)
    locked.fight.waiting_since = timezone.now()
    (challenger,) = locked.combatants
    challenger.accepted = True
    challenger.save(update_fields=["accepted"])


def cancel(locked: LockedFight, why: Callable[[], str] | None = None, *, quietly: bool = False) -> None:
    """Mark a fight that has not begun as called off, and release its warriors.

    `why` goes in the notice. A caller that sends its own notice cancels `quietly`.
    """
    undo_agreement(locked)
    locked.why_ended = None if quietly else why or str
    locked.fight.status = Fight.Status.CANCELLED
