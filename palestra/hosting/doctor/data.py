"""Checks where the site keeps things: the database, the disk, Redis and the bucket."""

import secrets
import shutil
import sqlite3
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management.base import CommandError
from django.db import Error, connection

from palestra.hosting import database, health
from palestra.hosting.backups.upgrade import needs_migrating
from palestra.hosting.doctor.findings import Finding, fault, note, ok, reason
from palestra.hosting.sharing.uploads import left_behind

MIB = 1024 * 1024
LITTLE_FREE_BYTES = 1024 * MIB


def database_fault() -> Finding | None:
    """Why the site's tables cannot be read, if they cannot."""
    # Connecting would make an empty file.
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return fault(
            f"There is no site in {settings.DATA}.",
            "Give this command the server's PALESTRA_DATA, or start one with `palestra serve`.",
        )
    try:
        if needs_migrating(connection):
            return fault(
                "Its tables are missing or out of date.", "Start `palestra serve`, which mends that."
            )
    except Error as error:
        advice = "Check DATABASE_URL, and that PostgreSQL is running."
        return fault(
            database.describe_error(connection.settings_dict, error),
            "Check the file's owner, or restore a backup." if connection.vendor == "sqlite" else advice,
        )
    except CommandError as error:
        return fault("It does not suit this release.", str(error))
    return None


def check_database() -> Iterator[Finding]:
    yield database_fault() or ok(f"{connection.display_name} answers, and its tables are up to date.")
    if connection.vendor == "sqlite" and database.has_wal_reset_bug(sqlite3.sqlite_version_info):
        yield fault(
            f"SQLite {sqlite3.sqlite_version} has the WAL-reset bug, which very rarely loses a saved turn,"
            " unless your system has patched it.",
            "Use a Python with SQLite 3.51.3 or later, or move to PostgreSQL. Until then, back up daily.",
        )


def check_disk() -> Iterator[Finding]:
    free, wrong = shutil.disk_usage(settings.DATA).free, health.disk_fault()
    found = f"{settings.DATA} has {free // MIB:,} MiB free."
    advice = f"Make room. Old files in {settings.DATA / 'backups'} may be deleted."
    if wrong == "unwritable":
        yield fault(f"Nothing can be written in {settings.DATA}.", "Check its owner, and the disk's quota.")
    elif wrong:
        yield fault(found, advice)
    else:
        yield note(found, advice) if free < LITTLE_FREE_BYTES else ok(found)
    if sys.platform != "win32" and settings.DATA.stat().st_mode & stat.S_IROTH:
        yield note("Other users of this machine can read that folder.", f"Run `chmod 700 {settings.DATA}`.")


def check_cache() -> Iterator[Finding]:
    if not settings.REDIS_URL:
        return
    if wrong := health.cache_fault():
        yield fault(
            f"Redis cannot be used ({wrong.rstrip('.')}), so nobody can sign in.",
            "Check PALESTRA_REDIS_URL, and that its server is running.",
        )
    else:
        yield ok("Redis answers.")


def check_uploads() -> Iterator[Finding]:
    if not settings.BUCKET:
        return
    bucket = settings.BUCKET["bucket_name"]
    try:
        name = default_storage.save(f"doctor-{secrets.token_hex(8)}", ContentFile(b"ok"))
        with default_storage.open(name) as file:
            file.read()
        default_storage.listdir("")
        default_storage.delete(name)
    # boto3's errors have no common parent.
    except Exception as error:
        yield fault(
            f"The bucket {bucket} cannot be used ({reason(error)}).",
            "Check PALESTRA_S3_URL. The bucket must exist, and let the key list, read, write and delete.",
        )
    else:
        yield ok(f"A file was written to the bucket {bucket}, read and deleted.")
    if any(left_behind()):
        yield fault(
            f"The pictures in {settings.MEDIA_ROOT} are not shown, since the site now uses a bucket.",
            "Run `palestra move_uploads`.",
        )
