"""Two writers in one campaign behave as if one came after the other. Only PostgreSQL could do otherwise."""

from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import connection, transaction

from campaigns.models import Campaign
from combat.challenges.services.melees import open_melee
from combat.challenges.services.places import Candidate
from combat.engine.decisions import Answer
from combat.engine.state import Terms
from combat.fights.services.playing import answer
from combat.models import Fight
from combat.services.pipeline import lock_fight
from palestra.leaving.services import archive_campaign, leave_campaign
from tests.combat.duels import Duel
from tests.databases import SERVER, waiting_for_locks
from warriors.creation.services.outfitting import set_name_and_description
from warriors.creation.services.rolling import roll_warrior
from warriors.downtime.services.rest import grant_rest
from warriors.models import Warrior

pytestmark = pytest.mark.django_db(transaction=True)


def overlap(first, second, then=lambda: None):
    """Runs `first` and `then` in one transaction. Between them, `second` starts and has to wait for a lock.

    Returns the future of `second`.
    """
    asked_for_sqlite_lock = Event()

    def watch(execute, sql, *rest):
        # On SQLite this takes the only write lock, which `first` already has.
        if sql == "BEGIN IMMEDIATE":
            asked_for_sqlite_lock.set()
        return execute(sql, *rest)

    def in_thread():
        try:
            with connection.execute_wrapper(watch):
                return second()
        finally:
            connection.close()

    is_waiting = waiting_for_locks if SERVER else asked_for_sqlite_lock.is_set
    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        first()
        late = pool.submit(in_thread)
        while not (is_waiting() or late.done()):
            wait([late], timeout=0.01)
        then()
        assert not late.done(), f"There was no race: the second writer did not wait ({late.exception()!r})."
    return late


def test_a_second_writer_that_never_waits_is_no_race():
    duel = Duel()
    with pytest.raises(AssertionError, match="no race"):
        overlap(lambda: archive(duel), Campaign.objects.count)


def archive(duel):
    archive_campaign(user=duel.referee, campaign=Campaign.objects.get(pk=duel.campaign.pk))


LATE = {
    "challenge": lambda duel: duel.challenge(),
    "melee": lambda duel: open_melee(
        user=duel.ana, entry=Candidate(duel.red), terms=Terms(), places=3, teams=False
    ),
    "roll": lambda duel: roll_warrior(user=duel.ana, campaign=duel.campaign),
    "describe": lambda duel: set_name_and_description(
        user=duel.ana, warrior=duel.red, name="Aulus", description="Tall"
    ),
    "rest": lambda duel: grant_rest(user=duel.referee, campaign=duel.campaign, weeks=1),
}


@pytest.mark.parametrize("late", LATE)
def test_nothing_slips_into_a_campaign_that_is_being_archived(late):
    duel = Duel()
    with pytest.raises(ValidationError, match="archived"):
        overlap(lambda: archive(duel), lambda: LATE[late](duel)).result()


def test_a_turn_does_not_deadlock_with_the_archiving_of_its_campaign():
    duel = Duel().start()
    decision = duel.state.decision

    def turn():
        answer(user=duel.ana, fight=duel.fight, reply=Answer(decision.id, decision.default))

    overlap(lambda: lock_fight(duel.fight), lambda: archive(duel), then=turn).result()

    assert duel.now.status == Fight.Status.CLOSED
    assert duel.fight.posts.filter(author=duel.ana).count() == 1


def test_a_player_who_is_leaving_makes_no_challenge():
    duel = Duel()
    with pytest.raises(PermissionDenied):
        overlap(lambda: leave_campaign(user=duel.ana, campaign=duel.campaign), duel.challenge).result()


def test_a_challenge_under_way_is_called_off_by_its_rival_leaving():
    duel = Duel()
    overlap(duel.challenge, lambda: leave_campaign(user=duel.ben, campaign=duel.campaign)).result()
    assert duel.now.status == Fight.Status.CANCELLED
    assert Warrior.objects.get(pk=duel.blue.pk).status == Warrior.Status.RETIRED


@pytest.mark.postgresql
def test_one_campaign_does_not_wait_for_another():
    busy, other = Duel().start(), Duel()
    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        lock_fight(busy.fight)
        pool.submit(other.start).result(timeout=60)
        pool.submit(lambda: connection.close())
