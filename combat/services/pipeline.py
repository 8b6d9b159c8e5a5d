"""The one way to change a fight."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial, update_wrapper

from django.db import transaction

from campaigns.access.locks import lock_campaign_by_id
from campaigns.access.seats import require_not_archived, require_tokens_allowed
from campaigns.accounts.models import User
from campaigns.models import Campaign
from campaigns.sql.rows import load_related
from combat.models import Fight
from combat.services import hooks
from combat.services.automatic import play_automatic
from combat.services.closing import record_result
from combat.services.locked_fight import LockedFight
from combat.services.notices import FightBeforeChange, announce_change
from combat.services.storing import Interruptions, store

# The ids of the fights whose blocks are open in this thread.
_changing: ContextVar[tuple[int, ...]] = ContextVar("changing", default=())


@contextmanager
def change_fight(user: User | None, fight: Fight) -> Iterator[LockedFight]:
    """Lock a fight for the block, and then finish whatever the block began, all in one transaction.

    When the block ends, everything that needs no person is played, a fight that has closed is written to
    the sheets, the row is saved, and notices are queued. If the block raises, nothing is kept.

    With no `user` the site itself acts, which it may do in an archived campaign too.
    """
    with transaction.atomic(), _only_block_for(fight):
        lock_fight(fight)
        if user:
            require_not_archived(fight.campaign)
            require_tokens_allowed(user, fight.campaign)
        status, interruptions = fight.status, Interruptions.of(fight)
        locked = LockedFight(user, fight)
        try:
            yield locked
            if locked.needs_automatic_play:
                play_automatic(locked)
        finally:
            locked.is_released = True
        if locked.state.closed and status in Fight.OPEN:
            record_result(locked)
        save_and_announce(locked, status, interruptions)


@contextmanager
def _only_block_for(fight: Fight) -> Iterator[None]:
    """A transaction does not wait for its own lock, and the outer block would save over the inner one."""
    if fight.pk in _changing.get():
        raise RuntimeError("This fight is already being changed. Use the open block's LockedFight.")
    token = _changing.set((*_changing.get(), fight.pk))
    try:
        yield
    finally:
        _changing.reset(token)


def save_and_announce(locked: LockedFight, status: str, interruptions: Interruptions) -> None:
    """The last step of `change_fight`. The arguments are how the fight stood when it was locked."""
    fight = locked.fight
    store(locked, interruptions)
    before = FightBeforeChange(locked.announced_to, status, locked.fates)
    announce_change(locked.public_part(), locked.user, before, locked.why_ended)
    if status in Fight.OPEN and fight.status not in Fight.OPEN:
        for hook in hooks.after_fight_ends:
            # Django logs a hook that fails by its name, which a bare partial does not have.
            transaction.on_commit(update_wrapper(partial(hook, fight.campaign), hook), robust=True)


def refresh_wait(fight: Fight) -> None:
    """Work out again whom the fight waits for, and until when, after a change to something outside it."""
    with change_fight(None, fight):
        pass


def lock_fight(fight: Fight) -> None:
    """Lock the fight's campaign and its row, reload it and clear its cached relations."""
    lock_campaign_by_id(fight.campaign_id)
    fight.refresh_from_db(from_queryset=Fight.objects.select_for_update())
    load_related([fight], "campaign", Campaign)
