"""Empty databases on the PostgreSQL server that the suite was given, for real processes to use."""

import os
import secrets
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg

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
