"""Guards migrations: one process migrates at a time, and SQLite is backed up first."""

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
from palestra.hosting.backups.kept import BEFORE_UPGRADE

ADVISORY_LOCK = int.from_bytes(b"palestra")


def is_newer(applied: Iterable[tuple[str, str]]) -> bool:
    """Say whether these applied migrations include any from a later release."""
    loader = MigrationLoader(None)
    squashed = {tuple(key) for migration in loader.disk_migrations.values() for key in migration.replaces}
    unknown = set(applied) - loader.disk_migrations.keys() - squashed
    return any(app in loader.migrated_apps for app, _name in unknown)


def needs_migrating(database: BaseDatabaseWrapper) -> bool:
    """Say whether the database has migrations to apply. Refuse one that a later release has upgraded."""
    executor = MigrationExecutor(database)
    if is_newer(executor.loader.applied_migrations):
        raise CommandError(
            "The database was upgraded by a newer Palestra. Install that one, or restore an older backup."
        )
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def lock_and_back_up(say: Callable[[str], None]) -> Iterator[None]:
    """Take the migration lock, and back SQLite up if there are migrations to apply."""
    with _migration_lock():
        if needs_migrating(connection) and connection.vendor == "sqlite" and _has_applied_migrations():
            back_up(target := disk.dated_path(settings.DATA, BEFORE_UPGRADE, ".zip"))
            say(f"Upgrading the database. The site as it was is backed up in {target}")
        yield


def _has_applied_migrations() -> bool:
    return bool(MigrationLoader(connection).applied_migrations)


@contextmanager
def _migration_lock() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with folder_locks.task_lock(settings.DATA, "migrating"):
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
