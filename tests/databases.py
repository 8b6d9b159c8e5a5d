"""The PostgreSQL server that the suite was given: empty databases for real processes, and its locks."""

import os
import secrets
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg
from django.db import connection

SERVER = os.environ.get("TEST_DATABASE_URL", "")


@contextmanager
def scratch_database():
    """Yields a value for DATABASE_URL, which is empty when the suite runs on SQLite."""
    if not SERVER:
        yield ""
        return
    name = f"test_palestra_{secrets.token_hex(6)}"
    with psycopg.connect(SERVER, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(SERVER)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def waiting_for_us():
    """How many of PostgreSQL's other connections are waiting for a lock that this one holds."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_locks WHERE NOT granted"
            " AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return cursor.fetchone()[0]
