"""Real servers of two processes each, on whichever database the suite was given."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from http.client import HTTPException
from itertools import count

import pytest
from django.db import connection, transaction
from django.utils import timezone

from campaigns.notices.models import Kind, Notice
from combat.deadlines.services.enforcement import enforce_deadlines
from combat.engine import events as ev
from combat.models import Fight, Post
from combat.narration.labels import RULING
from combat.selectors.states import events_of
from combat.services.pipeline import lock_fight
from combat.verification.audit import audit
from tests.combat.duels import Duel
from tests.databases import SERVER, waiting_for_locks
from tests.palestra.hosting.real_servers import Visitor, share_database

pytestmark = pytest.mark.django_db(transaction=True)

# With no ruling to wait for, one post leads to the rival's turn.
UNRULED = list(RULING)


@pytest.fixture
def site(transactional_db, palestra):
    return share_database(palestra)


def new_duel():
    """No first blow can end it."""
    duel = Duel(armed=False, automatic_rulings=UNRULED)
    for warrior in (duel.red, duel.blue):
        warrior.characteristics |= {"con": 30, "siz": 30, "str": 3}
        warrior.save()
    return duel.start()


def in_thread(act):
    try:
        return act()
    finally:
        connection.close()


def race(duel, *acts):
    """Each act reads the fight as it is, and queues for its lock. Then they are all let go."""
    with ThreadPoolExecutor(len(acts)) as pool, transaction.atomic():
        lock_fight(duel.now)
        running = []
        for act in acts:
            running.append(pool.submit(in_thread, act))
            time.sleep(0.6 / len(acts))
        # Only PostgreSQL can say who is waiting. The servers may have too few threads for all the acts.
        while SERVER and waiting_for_locks() < min(len(acts), 3) and not any(one.done() for one in running):
            time.sleep(0.01)
        assert not any(one.done() for one in running), "There was no race: an act did not wait for the lock."
    return [one.result() for one in running]


def turn_of(server, duel, user):
    visitor = Visitor(server, user)
    form = visitor.form(duel.url) | {"text": "I lunge"}
    return lambda: visitor.post(duel.url + "decide/", form)


def attacks_in(duel):
    return [one for one in events_of(duel.now) if isinstance(one, ev.Checked) and one.action == "attack"]


def standing_notices(fight):
    notices = Notice.objects.filter(topic=f"fight:{fight.pk}", kind=Kind.TURN, superseded=False)
    return list(notices.values_list("user", flat=True))


def differences():
    return [found for _fight, found in audit() if found]


def test_sixteen_sends_of_one_turn_make_one_post_one_roll_and_one_notice(site):
    starting = [site.start(PROCESSES=2), site.start(PROCESSES=2, PORT=site.free_port())]
    servers = [server.wait_until_ready() for server in starting]
    for _round in range(3):
        duel = new_duel()

        statuses = race(duel, *[turn_of(server, duel, duel.ana) for server in servers] * 8)

        assert list(statuses) == [302] * 16, "Each is sent to the one post."
        assert duel.fight.posts.filter(text="I lunge").count() == 1
        assert duel.now.thread_length == 2
        assert len([one for one in attacks_in(duel) if one.who == 0]) == 1
        assert duel.fight.waits_for.notices.filter(kind=Kind.TURN, superseded=False).count() == 1
        assert duel.ben.notices.filter(kind=Kind.TURN).count() <= 1
    assert differences() == []


def test_a_turn_racing_an_undo_has_one_winner(site):
    server = site.serve(PROCESSES=2)
    for order in (1, -1, 1, -1):
        duel = new_duel()
        duel.decide(duel.ana)
        referee, post = Visitor(server, duel.referee), duel.fight.posts.get(number=2)
        undoing = {"act": "undo", "to": 1, "seen": duel.state.seq, "text": "A slip"}
        acts = [
            turn_of(server, duel, duel.now.waits_for),
            partial(referee.post, f"{duel.url}posts/{post.pk}/", undoing),
        ]

        turn, undo = race(duel, *acts[::order])[::order]

        assert sorted([turn, undo]) == [302, 422]
        assert duel.now.thread_length == 3
        assert duel.fight.posts.get(number=3).text == ("I lunge" if turn == 302 else "A slip")
        assert duel.fight.posts.get(number=2).is_void == (undo == 302)
        assert standing_notices(duel.fight) == [duel.fight.waits_for_id]
    assert differences() == []


def test_a_turn_racing_its_deadline_has_one_winner(site):
    server = site.serve(PROCESSES=2)
    for order in (1, -1, 1, -1):
        duel = new_duel()
        acts = [turn_of(server, duel, duel.ana), enforce_deadlines, enforce_deadlines]
        Fight.objects.filter(pk=duel.fight.pk).update(due=timezone.now() - timedelta(seconds=1))

        turn = race(duel, *acts[::order])[::order][0]

        post, misses = duel.fight.posts.get(number=2), duel.fight.combatants.get(number=0).misses
        assert (turn, post.text, post.act, misses) in [(302, "I lunge", "", 0), (422, "", Post.Act.CLOCK, 1)]
        assert duel.now.thread_length == 2
        assert duel.fight.due > timezone.now()
        assert standing_notices(duel.fight) == [duel.fight.waits_for_id]
    assert differences() == []


def play_until_it_dies(server, duel, acknowledged, numbers):
    visitors = [Visitor(server, user) for user in (duel.ana, duel.ben, duel.referee)]
    try:
        while duel.now.status == Fight.Status.LIVE:
            for visitor in visitors:
                if form := visitor.form(duel.url):
                    text = f"Blow {next(numbers)}."
                    assert visitor.post(duel.url + "decide/", form | {"text": text}) == 302
                    acknowledged.append(text)
    except (OSError, HTTPException):
        pass


def test_kill_9_loses_no_acknowledged_turn_and_leaves_none_half_written(site):
    duels, acknowledged, numbers = [new_duel() for _duel in range(6)], [], count()
    for kills in range(1, 4):
        server = site.serve(PROCESSES=2, PORT=site.free_port())
        enough = len(acknowledged) + 10
        with ThreadPoolExecutor(len(duels)) as pool:
            players = [
                pool.submit(in_thread, partial(play_until_it_dies, server, duel, acknowledged, numbers))
                for duel in duels
            ]
            while len(acknowledged) < enough and not all(player.done() for player in players):
                time.sleep(0.01)
            os.killpg(server.process.pid, signal.SIGKILL)
        for player in players:
            player.result()
        # As after a crash of the whole site, SQLite has to recover from its log.
        connection.close()

        assert len(acknowledged) >= enough
        said = " ".join(Post.objects.values_list("text", flat=True))
        assert [said.count(text) for text in acknowledged] == [1] * len(acknowledged)
        assert said.count("Blow") <= len(acknowledged) + kills * len(duels)
        assert not Post.objects.filter(kind=Post.Kind.PLAY, events=None).exists()
        assert differences() == []
        for fight in Fight.objects.exclude(waits_for=None):
            assert standing_notices(fight) == [fight.waits_for_id]


@pytest.mark.sqlite
@pytest.mark.migrated
def test_sqlite_syncs_its_log_at_every_commit(palestra):
    program = """
from django.db import connection
for name in ("journal_mode", "synchronous"):
    print(*connection.cursor().execute(f"PRAGMA {name}").fetchone())
"""
    # 2 is FULL. At NORMAL, a power cut may undo the last commits.
    assert palestra.run("shell", "-v0", "-c", program).stdout.split() == ["wal", "2"]
