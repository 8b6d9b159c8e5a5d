"""`Table`, `at_table` and `carry_on`, which `change_fight` replaced."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from campaigns.access.seats import require_not_archived
from campaigns.accounts.models import User
from combat.models import Combatant, Fight
from combat.services import checks
from combat.services.automatic import clear_queued_turn, play_automatic
from combat.services.closing import record_result
from combat.services.locked_fight import LockedFight
from combat.services.pipeline import lock_fight, save_and_announce
from combat.services.storing import Interruptions
from combat.tournaments.selectors import result_of

match_result = property(result_of)


class Table(LockedFight):
    write, rule, reopen = LockedFight.add_post, LockedFight.add_referee_post, LockedFight.continue_post
    happened = property(lambda self: self.new_events)
    put_to_someone = property(lambda self: self.asked, lambda self, asked: setattr(self, "asked", asked))

    def __init__(self, user: User | None, fight: Fight) -> None:
        lock_fight(fight)
        super().__init__(user, fight)
        self._status, self._interruptions = fight.status, Interruptions.of(fight)

    def require_referee(self) -> None:
        checks.require_referee(self.part)

    def require_under_way(self) -> None:
        checks.require_under_way(self.fight)

    def require_unheld(self) -> None:
        checks.require_not_suspended(self.fight)

    def own(self, number: int) -> Combatant:
        return checks.own_combatant(self.part, number)

    def unqueue(self, combatant: Combatant) -> None:
        clear_queued_turn(combatant)

    def save(self) -> None:
        # Released services that take a table, such as `begin`, used to play on by themselves.
        if self.needs_automatic_play and not self.part.state.fighters:
            carry_on(self)
        save_and_announce(self, self._status, self._interruptions)


@contextmanager
def at_table(user: User | None, fight: Fight) -> Iterator[Table]:
    with transaction.atomic():
        table = Table(user, fight)
        require_not_archived(fight.campaign)
        yield table
        table.save()


def carry_on(table: LockedFight) -> None:
    play_automatic(table)
    if table.state.closed:
        record_result(table)
