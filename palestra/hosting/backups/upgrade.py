"""One process migrates at a time, and SQLite is backed up before it does."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from palestra.hosting import folder_locks
from palestra.hosting.backups import disk
from palestra.hosting.backups.create import back_up

ADVISORY_LOCK = int.from_bytes(b"palestra")


def is_newer(applied: Iterable[tuple[str, str]]) -> bool:
    """Whether a database with these migrations has met a later release."""
    loader = MigrationLoader(None)
    squashed = {tuple(key) for migration in loader.disk_migrations.values() for key in migration.replaces}
    unknown = set(applied) - loader.disk_migrations.keys() - squashed
    return any(app in loader.migrated_apps for app, _name in unknown)


def is_behind(database: BaseDatabaseWrapper) -> bool:
    executor = MigrationExecutor(database)
    if is_newer(executor.loader.applied_migrations):
        raise CommandError(
            "The database was upgraded by a newer Palestra. Install that one, or restore an older backup."
        )
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def guarded(say: Callable[[str], None]) -> Iterator[None]:
    with _in_turn():
        if is_behind(connection) and connection.vendor == "sqlite" and _has_begun():
            back_up(target := disk.dated(settings.DATA, "before-upgrade", ".zip"))
            say(f"Upgrading the database. The site as it was is backed up in {target}")
        yield


def _has_begun() -> bool:
    return bool(MigrationLoader(connection).applied_migrations)


@contextmanager
def _in_turn() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with folder_locks.in_turn(settings.DATA, "migrating"):
            yield
        return
    # Servers on one database need not share a folder.
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
    try:
        yield
    finally:
        if connection.is_usable():
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
