"""Writes the columns of a fight's row that follow from its state: the snapshot, and whom it waits for."""

from dataclasses import dataclass

from django.utils import timezone

from combat.models import Fight
from combat.selectors.states import combatant_columns, denormalised_columns, snapshot_columns
from combat.services import hooks
from combat.services.locked_fight import LockedFight
from combat.services.revisions import mark_changed

_ALL_BUT_UPDATED = [one.name for one in Fight._meta.concrete_fields if one.name not in ("id", "updated")]


@dataclass(frozen=True)
class Interruptions:
    """What keeps a fight from waiting for whoever has its open decision."""

    pause: int | None
    dispute: int | None
    unattended: bool

    @classmethod
    def of(cls, fight: Fight) -> "Interruptions":
        return cls(fight.pause_id, fight.dispute_id, fight.unattended)


def store(locked: LockedFight, before: Interruptions) -> None:
    """Save the fight's row. `before` is how things stood when the lock was taken."""
    fight, state, earlier = locked.fight, locked.state, locked.part.state
    if state.closed:
        fight.dispute = None
    if state.closed or not fight.is_paused:
        fight.pause = fight.paused_until = None
    played, interrupted = state.seq != earlier.seq, Interruptions.of(fight) != before
    if played:
        vars(fight).update(denormalised_columns(state))
        _store_combatants(locked)
    if played or locked.part.snapshot is None:
        vars(fight).update(snapshot_columns(state))
    if played or interrupted:
        _set_whom_it_waits_for(locked)
    if interrupted or state.decision != earlier.decision:
        fight.waiting_since = timezone.now()
    for hook in hooks.before_save:
        hook(locked)
    fight.save(update_fields=_ALL_BUT_UPDATED if locked.is_secret else None)
    mark_changed(fight)


def _store_combatants(locked: LockedFight) -> None:
    for combatant in locked.combatants:
        columns = combatant_columns(locked.state, combatant.number)
        if any(getattr(combatant, name) != value for name, value in columns.items()):
            vars(combatant).update(columns)
            combatant.save(update_fields=list(columns))


def _set_whom_it_waits_for(locked: LockedFight) -> None:
    fight, decision = locked.fight, locked.state.decision
    player = locked.combatants[decision.who].player if decision and decision.who is not None else None
    fight.paused_for = player if fight.pause_id else None
    if fight.dispute_id:
        fight.waits_for, fight.waits_for_referee, fight.question = None, True, "dispute"
    elif fight.pause_id:
        fight.waits_for, fight.waits_for_referee, fight.question = None, False, "paused"
    else:
        fight.waits_for, fight.question = None if fight.unattended else player, locked.question
        fight.waits_for_referee = bool(decision and decision.who is None)
