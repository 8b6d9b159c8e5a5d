"""The PostgreSQL server that the suite was given: empty databases for real processes, and its locks."""

import os
import secrets
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg
from django.db import connection

SERVER = os.environ.get("TEST_DATABASE_URL", "")


def address_of(name):
    return urlsplit(SERVER)._replace(path=f"/{name}").geturl()


def name_in(address):
    return urlsplit(address).path.lstrip("/")


@contextmanager
def scratch_database(copy_of=""):
    """Yields a value for DATABASE_URL, which is empty when the suite runs on SQLite.

    The database is empty, unless `copy_of` is the address of one to copy.
    """
    if not SERVER:
        yield ""
        return
    name = f"test_palestra_{secrets.token_hex(6)}"
    with psycopg.connect(SERVER, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE {name_in(copy_of) or 'DEFAULT'}")
        try:
            yield address_of(name)
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def waiting_for_locks():
    """How many connections to the test's PostgreSQL database are waiting for a lock."""
    with connection.cursor() as cursor:
        # Within a transaction, PostgreSQL would otherwise repeat its first answer.
        cursor.execute("SELECT pg_stat_clear_snapshot()")
        cursor.execute(
            "SELECT count(*) FROM pg_stat_activity"
            " WHERE datname = current_database() AND wait_event_type = 'Lock'"
        )
        return cursor.fetchone()[0]
