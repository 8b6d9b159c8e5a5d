"""Refuses to start a server or a worker that would not share everything with those already running.

Each holds a shared advisory lock on PostgreSQL for each thing that must be the same, numbered by a digest of
its own. The locks end with the process, so once all have stopped anything may be changed.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from palestra.hosting import data_folder

if TYPE_CHECKING:
    from psycopg import Connection

OTHERS = """
    SELECT 1 FROM pg_locks
    WHERE locktype = 'advisory' AND objsubid = 2 AND classid::bigint = %s AND objid::bigint <> %s
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""
ADVICE = {
    "key": "It has another secret key: give every machine the same PALESTRA_SECRET_KEY.",
    "uploads": "It keeps its uploads elsewhere: give every machine the same PALESTRA_S3_URL.",
    "cache": "It keeps its cache elsewhere: give every machine the same PALESTRA_REDIS_URL.",
    "release": "It runs another release of Palestra: stop them all to upgrade.",
}


def _own() -> dict[str, object]:
    folder, bucket = data_folder.identity(settings.DATA), settings.BUCKET
    # Hosts are left out, since two machines may know one server by different names.
    return {
        "key": settings.SECRET_KEY,
        "uploads": (bucket["bucket_name"], bucket["location"]) if bucket else folder,
        "cache": "redis" if settings.REDIS_URL else folder,
        "release": sorted(MigrationLoader(None).disk_migrations),
    }


def _number(*values: object) -> int:
    return int.from_bytes(sha256(ascii(values).encode()).digest()[:4]) >> 1


@contextmanager
def joining_the_others() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    import psycopg

    with connection.wrap_database_errors:
        own = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    try:
        if differences := list(_differences(own)):
            raise CommandError(" ".join(["Another server or worker is using this database.", *differences]))
        yield
    finally:
        own.close()


def _differences(own: "Connection") -> Iterator[str]:
    with connection.wrap_database_errors:
        schema = own.execute("SELECT current_schema()").fetchone()
        for name, value in _own().items():
            numbers = _number("palestra", schema, name), _number(value)
            own.execute("SELECT pg_advisory_lock_shared(%s::int, %s::int)", numbers)
            if own.execute(OTHERS, numbers).fetchone():
                yield ADVICE[name]
