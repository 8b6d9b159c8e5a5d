import hashlib

import pytest

from combat.engine.decisions import Answer
from combat.engine.evolve import replay
from combat.fights.services.playing import answer
from combat.fights.services.posts import post_story
from combat.models import Fight
from combat.refereeing.services.annulment import annul
from combat.refereeing.services.interventions import end_fight
from combat.selectors.fights import visible_fight
from combat.selectors.states import SNAPSHOT_VERSION, snapshot_columns, snapshot_of
from combat.services.snapshots import rebuild_outdated_snapshots, store_rebuilt_snapshot
from tests.combat.engine.test_frozen_logs import events_of

DAMAGE = [{"snapshot": ""}, {"snapshot": "[1]"}, {"snapshot_version": "old"}]

# By format, the SHA-256 of the snapshots of these logs.
LOGS = ["closed-5", "closed-6", "keep-hold", "ruling-complex-action", "technique-wrestle", "undone"]
FORMATS = {
    "2": "9df2e20a3df88513dac34bbe7cdb9ae42c4c1ff42218594146e8cb9ef34e6752",
    "3": "6e1fb7b11d3359b127ef25552a715698927e5d47f95545ea32d6112a89c29f8c",
    "4": "dee631cb3e03fbc90e7b75d329a73beca9916046bfd7db6f89d456caeca57ce2",
}


def test_a_change_to_what_snapshots_hold_takes_a_new_number():
    snapshots = "".join(snapshot_columns(replay(events_of(name)))["snapshot"] for name in LOGS)
    found = hashlib.sha256(snapshots.encode()).hexdigest()
    assert FORMATS.get(SNAPSHOT_VERSION) == found, "Raise SNAPSHOT_VERSION, and add the new format here"


@pytest.fixture
def closed(duel):
    end_fight(user=duel.referee, fight=duel.fight, winner="red", reason="Enough")
    decision = duel.state.decision
    answer(user=duel.referee, fight=duel.fight, reply=Answer(decision.id, decision.default))
    return duel


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_closed_fight_is_rebuilt_once(closed, damage):
    before = closed.now
    Fight.objects.update(**damage)
    assert closed.get(closed.ana).status_code == 200
    after = closed.now
    assert snapshot_of(after) == snapshot_of(before)
    assert (after.revision, after.updated) == (before.revision, before.updated)


def test_the_worker_rebuilds_those_that_nobody_opens(closed):
    state = closed.state
    Fight.objects.update(snapshot_version="old")
    rebuild_outdated_snapshots()
    assert snapshot_of(closed.now) == state


def test_a_post_stores_the_rebuilt_snapshot_and_leaves_the_fight_annulled(closed):
    state = closed.state
    annul(user=closed.referee, fight=closed.fight, reason="A mistake")
    Fight.objects.update(snapshot_version="old")
    post_story(user=closed.ana, fight=closed.fight, text="So be it")
    assert (snapshot_of(closed.now), closed.now.status) == (state, Fight.Status.ANNULLED)


def test_a_slow_reader_does_not_overwrite_a_newer_snapshot(duel):
    Fight.objects.update(snapshot_version="old")
    reader = visible_fight(duel.ben, duel.fight.pk)
    read = reader.state
    duel.decide(duel.ana)
    store_rebuilt_snapshot(reader)
    assert snapshot_of(duel.now).seq > read.seq
