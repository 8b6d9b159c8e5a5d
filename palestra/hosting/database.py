"""Builds the database settings: PostgreSQL at `DATABASE_URL`, or else SQLite in the data folder."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dj_database_url

from palestra.hosting.environment import BadSetting, variable

SQLITE_FILE = "palestra.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
SECONDS_TO_WAIT = 20
# The pool has a connection for each thread, so a request waits for one only while PostgreSQL is away.
SECONDS_TO_WAIT_FOR_POOL = 3
# The first release of each line of SQLite without the WAL-reset bug. Every release after the last is sound.
WAL_RESET_FIXES = ((3, 44, 6), (3, 50, 7), (3, 51, 3))


def from_environment(folder: Path) -> dict[str, Any]:
    url = variable("DATABASE_URL")
    return postgresql(url) if url else sqlite(folder / SQLITE_FILE)


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # In SQLite's default mode, a transaction that reads and then writes fails instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": SECONDS_TO_WAIT,
            # FULL syncs the log at every commit. On macOS, only `fullfsync` makes a sync reach the disk.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


def has_wal_reset_bug(version: tuple[int, int, int]) -> bool:
    """Say whether this SQLite can lose commits: https://sqlite.org/wal.html#walresetbug."""
    backported = any(version[:2] == fix[:2] and version >= fix for fix in WAL_RESET_FIXES)
    return version < WAL_RESET_FIXES[-1] and not backported


def postgresql(url: str) -> dict[str, Any]:
    """Parse the URL with dj-database-url.

    django-environ would misread a socket's percent-encoded path, a `+` in the name, and `currentSchema`.
    """
    try:
        found: dict[str, Any] = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        found = {}
    if found.get("ENGINE") != POSTGRESQL or not found.get("NAME"):
        raise BadSetting(
            "DATABASE_URL must look like postgres://user:password@host:5432/name,"
            " with any symbols in the password percent-encoded."
        )
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise BadSetting("DATABASE_URL needs the postgres extra: pip install '/path/to/checkout[postgres]'.")
    return found | {"OPTIONS": {"connect_timeout": SECONDS_TO_WAIT, **found.get("OPTIONS", {})}}


def use_pool(database: dict[str, Any], *, size: int) -> None:
    """Turn on PostgreSQL's connection pool, which is only for a process that answers requests.

    A pool cannot cross a fork, and would make a command wait for a server that is down instead of saying so.
    """
    if database["ENGINE"] == POSTGRESQL:
        database["OPTIONS"]["pool"] = {"min_size": 1, "max_size": size, "timeout": SECONDS_TO_WAIT_FOR_POOL}


def describe_error(database: dict[str, Any], error: Exception) -> str:
    """Describe a database error in one line, with no password in it."""
    reason = str(error).strip().partition("\n")[0]
    where = "at DATABASE_URL" if database["ENGINE"] == POSTGRESQL else f"in {Path(database['NAME']).parent}"
    return f"Cannot use the database {where} ({reason})."
