"""The campaign's file: a zip of a manifest, rows and pictures. See `docs/developers/formats.md`.

Nothing in a file is trusted. Sizes are checked before anything is unpacked, and no member is read whole
unless it is small.
"""

import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Annotated, Any, Literal, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import DataError, IntegrityError
from django.utils.translation import gettext as _
from msgspec import Meta, Raw, Struct

from campaigns.pictures.images import MAX_MEGABYTES
from campaigns.pictures.selectors import MEGABYTE
from combat.engine.decisions import Refusal

FORMAT = "palestra-campaign"
# Raise it with any new table or column, since an older site refuses what it does not know.
VERSION = 1
MANIFEST, ROWS = "manifest.json", "rows.jsonl"

MAX_PEOPLE = 5000
MAX_FILES = 20_000
MAX_ROWS = 5_000_000
ROWS_A_BLOCK = 1000
MAX_LINE = 2 * MEGABYTE
MAX_UNPACKED_MEGABYTES = 1000
# Of one group of fights, since a fight is checked whole, in memory.
MAX_GROUP = 100 * MEGABYTE
# Real rows shrink about ten times.
MAX_SHRINKING = 300
# What a file may take besides the site's quota of pictures.
MEGABYTES_BESIDES_PICTURES = 100
LONGEST_DETAIL = 200
# Rows take more room with their indexes than unpacked. What is left over keeps turns going.
GROWTH_ON_DISK, SPARE_DISK = 2, 100 * MEGABYTE

_UNREADABLE = (BadZipFile, zlib.error, EOFError, NotImplementedError)
# What the site's own code raises when it meets a value that no service would have stored.
_FAULTS = (
    *(msgspec.MsgspecError, Refusal, IntegrityError, DataError, ObjectDoesNotExist, RecursionError),
    *(ValueError, LookupError, TypeError, AttributeError, ArithmeticError, AssertionError, StopIteration),
)


class Person(Struct, forbid_unknown_fields=True):
    """Rows name him by his place in the manifest, from 1. With no `role`, he had left the campaign."""

    name: Annotated[str, Meta(pattern=r"^[\w.@+-]{1,120}\Z")]
    role: Literal["referee", "player", "spectator"] | None


class _Heading(Struct):
    """What every version's manifest has."""

    format: str
    version: Annotated[int, Meta(ge=1, le=1_000_000)]


class Manifest(_Heading, forbid_unknown_fields=True):
    people: Annotated[list[Person], Meta(max_length=MAX_PEOPLE)]
    # By table, how many rows it has.
    rows: dict[str, Annotated[int, Meta(ge=1)]]


class Block(Struct, forbid_unknown_fields=True):
    """One line of `ROWS`."""

    table: str
    rows: Raw


class Refused(ValidationError):
    """The file cannot be imported."""


def largest_file() -> int:
    return int(settings.PICTURE_QUOTA + MEGABYTES_BESIDES_PICTURES) * MEGABYTE


def damaged(detail: str) -> Refused:
    shown = "".join(filter(str.isprintable, detail[:LONGEST_DETAIL]))
    message = _("That file is damaged, so nothing was imported. Download it again. (%(detail)s)")
    return Refused(message % {"detail": shown}, code="damaged")


def too_large() -> Refused:
    message = _(
        "That campaign is too large for this site, which takes files of up to %(packed)d MB, "
        "that unpack to no more than %(unpacked)d MB."
    )
    sizes = {"packed": largest_file() // MEGABYTE, "unpacked": MAX_UNPACKED_MEGABYTES}
    return Refused(message % sizes, code="too_large")


def require(condition: object, fault: str) -> None:
    """Refuse the file unless the condition is true. Use it inside `inspecting`."""
    if not condition:
        raise ValueError(fault)


@contextmanager
def inspecting(what: str) -> Iterator[None]:
    """Refuse the file, naming `what`, if the block stumbles on anything in it."""
    try:
        yield
    except Refused:
        raise
    except ValidationError as error:
        fields = ", ".join(name for name in getattr(error, "error_dict", ()))
        raise damaged(f"{what}{fields and f', {fields}'}: {' '.join(error.messages)}") from error
    except (*_FAULTS, *_UNREADABLE) as error:
        raise damaged(f"{what}: {error}") from error


class _SmallReads:
    """A file that refuses a long read. `ZipFile` loads the list of members in one, however long it is."""

    LONGEST = MAX_FILES * 128

    def __init__(self, file: IO[bytes]) -> None:
        self.read_any, self.seek, self.tell, self.seekable = file.read, file.seek, file.tell, file.seekable

    def read(self, size: int = -1) -> bytes:
        if size > self.LONGEST:
            raise too_large()
        return self.read_any(size)


class Archive:
    """A file whose sizes, format and version have been checked. That takes no longer for a large one."""

    def __init__(self, file: IO[bytes]) -> None:
        if file.seek(0, 2) > largest_file():
            raise too_large()
        self._zip = self._open(file)
        with inspecting(MANIFEST):
            self.manifest = self._manifest()
        with inspecting(ROWS):
            self._check_sizes()
        self._check_room()
        self._unused = set(self._zip.namelist()) - {MANIFEST, ROWS}
        self.files = len(self._unused)

    def check_sums(self) -> None:
        with inspecting("zip"):
            for member in self._zip.infolist():
                with self._zip.open(member) as content:
                    while content.read(MEGABYTE):
                        pass

    def blocks(self) -> Iterator[Block]:
        with inspecting(ROWS), self._zip.open(ROWS) as lines:
            while line := lines.readline(MAX_LINE):
                require(line.endswith(b"\n"), "a line is too long, or cut short")
                yield msgspec.json.decode(line, type=Block)

    def take(self, name: str) -> bytes:
        """A picture. Each can be had once, so that a small file cannot fill the disk."""
        require(name in self._unused, "a picture is missing, or is used twice")
        self._unused.remove(name)
        return self._read(name, MAX_MEGABYTES * MEGABYTE)

    def _open(self, file: IO[bytes]) -> ZipFile:
        try:
            found = ZipFile(cast(Any, _SmallReads(file)))
        except (*_UNREADABLE, ValueError, OSError) as error:
            file.seek(0)
            raise damaged(f"zip: {error}") if file.read(2) == b"PK" else _not_a_campaign() from error
        if MANIFEST not in found.namelist():
            raise _not_a_campaign()
        for member in found.infolist():
            # The other methods unpack without limit, whatever is asked of them.
            is_plain = member.compress_type in (ZIP_STORED, ZIP_DEFLATED) and not member.flag_bits & 1
            if not is_plain or member.header_offset < 0:
                raise damaged("zip: it is encrypted, or packed in an unknown way")
        return found

    def _read(self, name: str, most: int) -> bytes:
        require(self._zip.getinfo(name).file_size <= most, "a member is too large")
        with self._zip.open(name) as member:
            return b"".join(iter(lambda: member.read(MEGABYTE), b""))

    def _manifest(self) -> Manifest:
        text = self._read(MANIFEST, MAX_LINE)
        heading = msgspec.json.decode(text, type=_Heading)
        if heading.format != FORMAT:
            raise _not_a_campaign()
        if heading.version > VERSION:
            message = _(
                "That file is from a newer Palestra: its version is %(version)d, and this site reads up to "
                "%(known)d. Ask whoever runs this site to upgrade it."
            )
            raise Refused(message % {"version": heading.version, "known": VERSION}, code="newer")
        return msgspec.json.decode(text, type=Manifest)

    def _check_sizes(self) -> None:
        """`ZipFile` gives no more of a member than the size that it declares."""
        rows, members = self._zip.getinfo(ROWS), self._zip.infolist()
        if (
            rows.file_size > MAX_UNPACKED_MEGABYTES * MEGABYTE
            or sum(member.file_size for member in members if member is not rows) > largest_file()
            or len(members) > MAX_FILES
            or sum(self.manifest.rows.values()) > MAX_ROWS
        ):
            raise too_large()
        require(rows.file_size <= MAX_LINE + MAX_SHRINKING * rows.compress_size, "it is packed too tightly")

    def _check_room(self) -> None:
        unpacked = sum(member.file_size for member in self._zip.infolist())
        if shutil.disk_usage(settings.DATA).free < GROWTH_ON_DISK * unpacked + SPARE_DISK:
            message = _("This site's disk has no room for that campaign. Tell whoever runs the site.")
            raise Refused(message, code="no_room")


def _not_a_campaign() -> Refused:
    message = _(
        "That is not a campaign's file. On the old site, get one under Settings, “Move the campaign”."
    )
    return Refused(message, code="not_a_campaign")
