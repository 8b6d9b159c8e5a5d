"""The backups that the site keeps in its data folder. A file's name says how it was taken, and when."""

import re
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.utils.translation import gettext as _

from palestra.hosting.backups.create import write_backup
from palestra.hosting.backups.dump import can_dump

BY_HAND, SCHEDULED, BEFORE_UPGRADE = "by-hand", "scheduled", "before-upgrade"
STAMP = "%Y%m%d-%H%M%S-%f"
NAME = re.compile(rf"({BY_HAND}|{SCHEDULED}|{BEFORE_UPGRADE})-([0-9]{{8}}-[0-9]{{6}}-[0-9]{{6}})\.zip")
# What a backup must leave free, so that it never stops the site.
SPARE_BYTES = 100 * 1024 * 1024
SECONDS_BETWEEN_SIGNS_OF_LIFE = 20


@dataclass(frozen=True)
class KeptBackup:
    path: Path
    how: str
    taken: datetime
    size: int

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def is_scheduled(self) -> bool:
        return self.how == SCHEDULED

    @property
    def is_before_upgrade(self) -> bool:
        return self.how == BEFORE_UPGRADE


def obstacle_to_backups() -> str:
    if connection.vendor == "sqlite":
        return ""
    # With these two the site may be on several machines, and the file would be on only one of them.
    if settings.BUCKET and settings.REDIS_URL:
        return _(
            "This site is set up for several machines, so this page takes no backups. "
            "Back up PostgreSQL with pg_dump, and the bucket with its provider's tools."
        )
    if not can_dump():
        return _(
            "This site is on PostgreSQL, so this page takes no backups until pg_dump is installed. "
            "Install it, or run it from another machine."
        )
    return ""


def backups_folder() -> Path:
    return Path(settings.DATA, "backups")


def kept_backups() -> list[KeptBackup]:
    """Newest first. Any other file in the folder is not listed, and so is never served or deleted."""
    found = []
    for path in backups_folder().glob("*.zip"):
        if (named := NAME.fullmatch(path.name)) and not path.is_symlink():
            with suppress(FileNotFoundError, ValueError):
                taken = datetime.strptime(named[2], STAMP).replace(tzinfo=UTC)
                found.append(KeptBackup(path, named[1], taken, path.stat().st_size))
    return sorted(found, key=lambda backup: backup.taken, reverse=True)


def bytes_under(path: Path) -> int:
    total = 0
    for file in path.rglob("*"):
        with suppress(OSError):
            total += file.stat().st_size if file.is_file() else 0
    return total


def database_bytes() -> int:
    """The database's size, with SQLite's write-ahead log."""
    if connection.vendor != "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_database_size(current_database())")
            return int(cursor.fetchone()[0])
    path, total = Path(connection.settings_dict["NAME"]), 0
    for file in (path, path.with_name(f"{path.name}-wal")):
        with suppress(OSError):
            total += file.stat().st_size
    return total


def keep_backup(how: str, when: datetime, still_working: Callable[[], object]) -> Path:
    """Take one, or raise CommandError. `still_working` is called now and then, from another thread."""
    try:
        backups_folder().mkdir(mode=0o700, exist_ok=True)
        free = shutil.disk_usage(backups_folder()).free
    except OSError as error:
        raise CommandError(f"Cannot write in {backups_folder()} ({error.strerror}).") from None
    # The database is copied, and then packed.
    if free < 2 * database_bytes() + bytes_under(Path(settings.DATA, "uploads")) + SPARE_BYTES:
        raise CommandError("The disk has no room for another backup.")
    target = backups_folder() / f"{how}-{when.astimezone(UTC):{STAMP}}.zip"
    with _repeating(still_working):
        write_backup(target)
    return target


@contextmanager
def _repeating(call: Callable[[], object]) -> Iterator[None]:
    """Copying a large database is one long step, during which a worker's claim would lapse."""
    done = threading.Event()

    def repeat() -> None:
        while not done.wait(SECONDS_BETWEEN_SIGNS_OF_LIFE):
            # At worst the claim lapses, and the backup is taken twice.
            with suppress(Exception):
                call()
        connection.close()

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
