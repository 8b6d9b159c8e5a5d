import pytest
from django.db import connection, transaction

from campaigns.sql import planning

pytestmark = pytest.mark.django_db(transaction=True)
ANY = 2**31 - 1


def ask(row_id):
    return planning.rows_for_id("SELECT %s + 1, '100%%', %s, %s + 2", (ANY, 7, ANY), ANY, row_id)


def kept():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_prepared_statements")
        return cursor.fetchone()[0]


def test_each_id_gets_its_own_answer_after_a_rollback_and_on_a_new_connection():
    with transaction.atomic():
        assert ask(1) == [(2, "100%", 7, 3)]
        transaction.set_rollback(True)
    assert ask(10) == [(11, "100%", 7, 12)]
    connection.close()
    assert ask(20) == [(21, "100%", 7, 22)]


@pytest.mark.postgresql
@pytest.mark.parametrize("behind_a_pooler", [False, True])
def test_a_plan_is_kept_once_and_only_on_a_direct_connection(monkeypatch, behind_a_pooler):
    connection.close()
    if behind_a_pooler:
        monkeypatch.setattr("psycopg.ConnectionInfo.backend_pid", -1)
    assert [ask(1), ask(2)] == [[(2, "100%", 7, 3)], [(3, "100%", 7, 4)]]
    assert kept() == (0 if behind_a_pooler else 1)
    connection.close()


@pytest.mark.postgresql
def test_a_connection_that_binds_on_the_server_gets_its_answer(monkeypatch):
    connection.close()
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "server_side_binding", True)
    try:
        assert ask(1) == [(2, "100%", 7, 3)]
    finally:
        connection.close()
