"""The backup's format: a zip of the data folder's own files, and a manifest with the SHA-256 of each."""

import hashlib
import lzma
import re
import zlib
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import IO, Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from django.core.management.base import CommandError
from django.utils import timezone
from msgspec import Struct

from palestra.hosting.database import SQLITE_FILE

VERSION = 1
MANIFEST = "palestra-backup.json"
MAX_MANIFEST_BYTES = 100_000_000
KEY_FILE, UPLOADS = "secret_key", "uploads"
# In the place of the SQLite file, on PostgreSQL.
DUMP_FILE = "palestra.dump"
CHUNK = 1024 * 1024
# What zipfile raises for a header or a stream that is not as it was written.
ZIP_ERRORS = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, KeyError, RuntimeError, ValueError, OSError)


class ManifestHeader(Struct):
    """The fields that every version's manifest has."""

    format: Literal["palestra-backup"]
    version: int


class Manifest(ManifestHeader):
    made: datetime
    files: dict[str, str]


class Damaged(CommandError):
    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"{path} is damaged: {reason}. Nothing was changed.")


def pack(target: IO[bytes], files: Mapping[str, Path]) -> None:
    digests = {}
    with ZipFile(target, "w", ZIP_DEFLATED) as archive:
        for name, path in files.items():
            digest = hashlib.sha256()
            with path.open("rb") as source, archive.open(name, "w", force_zip64=True) as entry:
                while chunk := source.read(CHUNK):
                    digest.update(chunk)
                    entry.write(chunk)
            digests[name] = digest.hexdigest()
        manifest = Manifest("palestra-backup", VERSION, timezone.now(), digests)
        archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except ZIP_ERRORS:
        return False


def unpack(path: Path, folder: Path) -> Manifest:
    """Extract a backup into an empty folder, checking each file's digest."""
    with _open_zip(path) as archive:
        manifest = _manifest(path, archive)
        for name, expected in manifest.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as target:
                if _extract(archive, name, target) != expected:
                    raise Damaged(path, f"its {name} is not as it was saved")
    return manifest


def _open_zip(path: Path) -> ZipFile:
    try:
        with path.open("rb") as file:
            start = file.read(30 + len(SQLITE_FILE))
    except OSError as error:
        raise CommandError(f"Cannot read {path} ({error.strerror}).") from None
    try:
        return ZipFile(path)
    except ZIP_ERRORS:
        # A zip's index is at its end, but each entry begins with its name, and the database comes first.
        if start.startswith(b"PK") and start.endswith(SQLITE_FILE.encode()):
            raise Damaged(path, "its end is cut off or unreadable") from None
        raise _not_a_backup(path) from None


def _not_a_backup(path: Path) -> CommandError:
    return CommandError(f"{path} is not a file made by `palestra backup`. Nothing was changed.")


def _manifest(path: Path, archive: ZipFile) -> Manifest:
    if MANIFEST not in archive.namelist():
        raise _not_a_backup(path)
    try:
        with archive.open(MANIFEST) as entry:
            text = entry.read(MAX_MANIFEST_BYTES)
        if (version := msgspec.json.decode(text, type=ManifestHeader).version) > VERSION:
            raise CommandError(
                f"{path} is a backup of version {version}, which needs a newer Palestra. Nothing was changed."
            )
        manifest = msgspec.json.decode(text, type=Manifest)
    except (*ZIP_ERRORS, msgspec.DecodeError):
        raise Damaged(path, "its list of files cannot be read") from None
    names = manifest.files.keys()
    if DUMP_FILE in names:
        raise CommandError(
            f"{path} is of a site on PostgreSQL, which pg_restore restores: see docs/operators/durability.md."
        )
    if not (names >= {SQLITE_FILE, KEY_FILE} and all(map(_is_upload, names - {SQLITE_FILE, KEY_FILE}))):
        raise Damaged(path, "its files are not those of a data folder")
    return manifest


def _is_upload(name: str) -> bool:
    first, *rest = name.split("/")
    plain = not re.search(r"[\\\0]", name) and not {"", ".", ".."}.intersection(rest)
    return first == UPLOADS and bool(rest) and plain


def _extract(archive: ZipFile, name: str, target: IO[bytes]) -> str | None:
    """Extract one file and return its digest, or None if it cannot be read.

    A failure to write is the disk's, and is raised.
    """
    digest = hashlib.sha256()
    try:
        entry = archive.open(name)
    except ZIP_ERRORS:
        return None
    with entry:
        while True:
            try:
                chunk = entry.read(CHUNK)
            except ZIP_ERRORS:
                return None
            if not chunk:
                return digest.hexdigest()
            digest.update(chunk)
            target.write(chunk)
