"""Makes a consistent backup while the site serves. The file gets its name only once it is complete."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection

from palestra.hosting.backups import archive, disk
from palestra.hosting.backups.dump import dump_database
from palestra.hosting.backups.scratch import scratch_folder
from palestra.hosting.database import SQLITE_FILE

ATTEMPTS = 5


def back_up(target: Path) -> None:
    if connection.vendor != "sqlite":
        raise CommandError(
            "This site is on PostgreSQL, which pg_dump backs up: see docs/operators/durability.md."
        )
    if not Path(connection.settings_dict["NAME"]).exists() or not connection.introspection.table_names():
        raise CommandError(f"There is no site in {settings.DATA}. Is PALESTRA_DATA the server's?")
    write_backup(target)


def write_backup(target: Path) -> None:
    """Write a backup's zip. On PostgreSQL it contains a dump, which `palestra restore` does not take."""
    try:
        _check_target(target := target.resolve())
        with scratch_folder(target.parent, "backup") as scratch:
            draft = scratch / "draft"
            # It contains the secret key, the hashes of passwords and the seeds of open fights.
            draft.touch(mode=0o600)
            if not any(_write(draft) for _attempt in range(ATTEMPTS)):
                raise CommandError("The uploads kept changing, so no backup was made. Try again.")
            disk.sync(draft)
            draft.replace(target)
        disk.sync(target.parent)
    except OSError as error:
        raise CommandError(f"Cannot write the backup {target} ({error.strerror}).") from None


def _check_target(target: Path) -> None:
    if any(target.is_relative_to((settings.DATA / name).resolve()) for name in (archive.UPLOADS, "static")):
        raise CommandError(f"The site serves what is in {target.parent}. Keep the backup somewhere else.")
    if target.exists() and not (target.is_file() and archive.is_backup(target)):
        raise CommandError(f"{target} exists and is not a backup, so it was left alone. Choose another name.")


def _write(draft: Path) -> bool:
    """Write the backup.

    Return False if an upload was deleted meanwhile, since the copy of the database might still name it.
    """
    earlier = _uploads()
    if connection.vendor == "sqlite":
        _copy_database(copy := draft.with_name(SQLITE_FILE))
    else:
        dump_database(copy := draft.with_name(archive.DUMP_FILE))
    uploads = earlier | _uploads()
    try:
        with draft.open("wb") as file:
            archive.pack(
                file, {copy.name: copy, archive.KEY_FILE: settings.DATA / archive.KEY_FILE, **uploads}
            )
    except FileNotFoundError as error:
        if Path(error.filename) not in uploads.values():
            raise
        return False
    return True


def _uploads() -> dict[str, Path]:
    found = sorted(path for path in (settings.DATA / archive.UPLOADS).rglob("*") if path.is_file())
    return {path.relative_to(settings.DATA).as_posix(): path for path in found}


def _copy_database(path: Path) -> None:
    try:
        with closing(sqlite3.connect(path)) as copy:
            # In one step it is one read transaction, which blocks no writer.
            connection.ensure_connection()
            connection.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        # Otherwise a nightly backup would put a damaged database in the place of a sound one.
        reason = " ".join(verdict.split())
        raise CommandError(f"Cannot make a sound copy of the database ({reason}), so no backup was made.")
