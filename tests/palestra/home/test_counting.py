"""The header's count runs SQL that was built once, for no user in particular."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import Value

from campaigns.accounts.models import User
from campaigns.models import Campaign, Member, Role
from campaigns.notices.models import Notice
from combat.models import Fight
from combat.models.fights import today
from palestra.home.counting import _ANY_USER, rows_for, statement_of
from palestra.home.selectors import header, tallies
from tests.combat.duels import Duel, script_dice

pytestmark = pytest.mark.django_db


def test_the_statement_holds_no_time_of_day():
    # As text, because the wrappers that psycopg puts round JSON are never equal.
    assert repr(statement_of(tallies)) == repr(statement_of(tallies))


def test_the_users_id_is_only_ever_a_whole_parameter():
    """Inside a text or JSON it would not be replaced, and that queue would count 0 for everyone."""
    sql, parameters = statement_of(tallies)
    others = [getattr(value, "obj", value) for value in parameters if value != _ANY_USER]
    assert len(others) < len(parameters)
    assert str(_ANY_USER) not in sql + repr(others)


def test_a_queue_that_runs_a_query_of_its_own_is_refused():
    with pytest.raises(TypeError, match="one query"):
        statement_of(lambda user: User.objects.annotate(members=Value(Member.objects.count())))


def test_the_count_is_right_after_each_change_with_nothing_to_invalidate(monkeypatch):
    script_dice(monkeypatch)
    duel = Duel().start()
    users = duel.ana, duel.ben, duel.referee

    def counted(field):
        assert [rows_for(user, tallies) for user in users] == [list(tallies(user)) for user in users]
        return [getattr(header(user), field) for user in users]

    assert (counted("waiting"), counted("desks")) == ([1, 0, 0], [0, 0, 1])
    Notice.objects.update(read=True)
    duel.decide(duel.ana)
    assert (counted("waiting"), counted("unread")) == ([0, 1, 0], [0, 1, 0])
    duel.post(duel.ana, "aside/", text="May I?", private="on")
    assert counted("waiting") == [0, 1, 1]
    Fight.objects.update(overdue=True)
    assert counted("waiting") == [0, 1, 2]
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {Notice._meta.db_table} SET superseded = %s", [True])
    assert counted("unread") == [0, 0, 0]
    Member.objects.filter(user=duel.referee).update(role=Role.SPECTATOR)
    assert (counted("waiting"), counted("desks")) == ([0, 1, 0], [0, 0, 0])
    Campaign.objects.update(practice=True)
    assert counted("waiting") == [0, 0, 0]


def test_a_pause_that_ends_overnight_is_counted_in_the_morning(time_machine):
    duel = Duel().start()
    Fight.objects.update(waits_for=None, paused_for=duel.ana, paused_until=today() + timedelta(days=1))
    assert header(duel.ana).waiting == 0

    time_machine.move_to(duel.now.updated + timedelta(days=1))
    assert header(duel.ana).waiting == 1
