"""Restores a backup. Nothing moves until all of it has been checked, and what it replaces is kept."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection

from palestra.hosting.backups import archive, disk, upgrade
from palestra.hosting.backups.scratch import scratch_folder
from palestra.hosting.database import SQLITE_FILE
from palestra.hosting.folder_locks import RESTORE_MARKER

# A log left beside another database would be played into it.
REPLACED = (
    *(SQLITE_FILE + suffix for suffix in ("", "-wal", "-shm", "-journal")),
    archive.KEY_FILE,
    archive.UPLOADS,
)


@dataclass(frozen=True)
class Restored:
    made: datetime
    kept: Path


def restore(source: Path) -> Restored:
    """Replace the site's data with a backup's. The caller must have the data folder's exclusive lock."""
    if connection.vendor != "sqlite":
        raise CommandError(
            "This site is on PostgreSQL, which pg_restore restores: see docs/operators/durability.md."
        )
    connection.close()
    folder = settings.DATA
    try:
        with scratch_folder(folder, "restore") as staged:
            manifest = archive.unpack(source, staged)
            _check_database(source, staged / SQLITE_FILE)
            (staged / archive.KEY_FILE).chmod(0o600)
            disk.sync(*staged.rglob("*"))
            return Restored(manifest.made, _swap(folder, staged))
    except OSError as error:
        raise CommandError(f"Cannot restore into {folder} ({error.strerror}).") from None


def _check_database(source: Path, path: Path) -> None:
    try:
        with closing(sqlite3.connect(path)) as database:
            sound = database.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
            applied = database.execute("SELECT app, name FROM django_migrations").fetchall()
    except sqlite3.Error:
        sound = False
    if not sound:
        raise archive.Damaged(source, "its database cannot be read")
    if upgrade.is_newer(applied):
        raise CommandError(f"{source} was made by a newer Palestra. Upgrade first. Nothing was changed.")


def _swap(folder: Path, staged: Path) -> Path:
    kept = disk.dated_path(folder, "replaced")
    kept.mkdir(mode=0o700)
    marker, moved = folder / RESTORE_MARKER, []
    was_whole = not marker.exists()
    marker.touch()
    try:
        disk.sync(kept.parent, folder)
        for source, target in ((folder, kept), (staged, folder)):
            for name in REPLACED:
                if (source / name).exists():
                    moved.append(((source / name).rename(target / name), source / name))
            disk.sync(target, source)
    except OSError:
        # With `backups` or `uploads` on another disk, trying again would fail too, and the site stay shut.
        for now_at, was_at in reversed(moved):
            now_at.rename(was_at)
        kept.rmdir()
        disk.sync(folder)
        if was_whole:
            marker.unlink()
        raise
    marker.unlink()
    disk.sync(folder)
    return kept
