"""Writes a campaign's file, from one moment of the database and with no lock, so that play goes on."""

import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import msgspec
from django.core.exceptions import PermissionDenied
from django.core.files.storage import default_storage
from django.db import connection, connections, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns.access.seats import Seat, require_referee
from campaigns.accounts.models import User
from campaigns.jobs.kinds import Progress
from campaigns.models import Campaign, Role
from combat.models import Post
from palestra.transfer import tables
from palestra.transfer.archive import (
    FORMAT,
    MANIFEST,
    MAX_LINE,
    ROWS,
    ROWS_A_BLOCK,
    VERSION,
    Manifest,
    Person,
)
from palestra.transfer.columns import FILE, PEOPLE
from palestra.transfer.readable import RefereeFilter, Row
from palestra.transfer.schema.fights import FIGHT_PICTURES, FIGHTS, OF_FIGHTS
from palestra.transfer.schema.table import Table


def require_may_export(user: User, campaign: Campaign) -> None:
    require_referee(user, campaign)
    if campaign.rules_itself:
        raise PermissionDenied(_("Only a referee of this campaign can do that."))


def export_campaign(*, user: User, campaign: Campaign, file: IO[bytes], progress: Progress) -> None:
    """Write all of the campaign that this referee may read."""
    with _one_moment(progress) as report, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        require_may_export(user, campaign)
        _Export(user, campaign, report).write(archive)


@contextmanager
def _one_moment(progress: Progress) -> Iterator[Progress]:
    """Read as of one commit. Nothing can be written meanwhile, so progress goes by another connection."""
    if connection.in_atomic_block:
        yield progress
        return
    with ThreadPoolExecutor(1) as reporter, _reading_only():
        try:
            yield lambda done, total: reporter.submit(progress, done, total).result()
        finally:
            reporter.submit(connections.close_all)


@contextmanager
def _reading_only() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # Django's own transaction would take the write lock.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield


class _Export:
    """Rows keep their ids. People are numbered from 1, the members first."""

    def __init__(self, user: User, campaign: Campaign, progress: Progress) -> None:
        self._campaign, self._progress = campaign, progress
        self._reader = RefereeFilter(user, Seat(campaign, Role.REFEREE))
        self._written: dict[str, set[int]] = defaultdict(set)
        self._counts: Counter[str] = Counter()
        # By its name in the file, each picture's name in storage.
        self._files: dict[str, str] = {}
        self._people: list[Person] = []
        self._numbers: dict[int, int | None] = {}
        self._fight_ids = list(campaign.fights.order_by("pk").values_list("pk", flat=True))
        self._done = 0
        self._total = len(self._fight_ids) + len(tables.BEFORE_FIGHTS) + len(tables.AFTER_FIGHTS) + 1
        former = set(campaign.placeholders.filter(was_referee=True).values_list("user", flat=True))
        for member in campaign.members.select_related("user").order_by("pk"):
            self._add_person(member.user, Role.REFEREE.value if member.user_id in former else member.role)

    def of(self, table: str, key: int) -> int | None:
        if table != PEOPLE:
            return key if key in self._written[table] else None
        if key not in self._numbers and (user := User.objects.filter(pk=key).first()):
            self._add_person(user, None)
        return self._numbers.setdefault(key, None)

    def up_to(self, table: str, key: int) -> int:
        return key

    def write(self, archive: ZipFile) -> None:
        with archive.open(ROWS, "w", force_zip64=True) as lines:
            self._write_tables(lines, tables.BEFORE_FIGHTS)
            for first in range(0, len(self._fight_ids), tables.FIGHTS_A_GROUP):
                self._write_fights(lines, self._fight_ids[first : first + tables.FIGHTS_A_GROUP])
            self._write_tables(lines, tables.AFTER_FIGHTS)
        for name, stored in self._files.items():
            with default_storage.open(stored) as source, archive.open(ZipInfo(name), "w") as copy:
                shutil.copyfileobj(source, copy)
            self._report()
        manifest = Manifest(FORMAT, VERSION, self._people, dict(self._counts))
        archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))

    def _add_person(self, user: User, role: Any) -> None:
        self._people.append(Person(user.bare_name, role))
        self._numbers[user.pk] = len(self._people)

    def _report(self, steps: int = 0) -> None:
        self._done += steps
        self._progress(self._done, self._total)

    def _write_tables(self, lines: IO[bytes], wanted: tuple[Table, ...]) -> None:
        for table in wanted:
            self._write_rows(lines, table, table.rows_of(self._campaign))
            self._report(1)

    def _write_fights(self, lines: IO[bytes], ids: list[int]) -> None:
        self._reader.turn_to(ids)
        self._write_rows(lines, FIGHTS, self._campaign.fights.filter(pk__in=ids))
        for table in OF_FIGHTS:
            self._written[table.name].clear()
            if table is FIGHT_PICTURES:
                posts = Post.objects.filter(fight__in=ids).values("pk")
                rows = table.rows_of(self._campaign).filter(row_id__in=posts)
            else:
                rows = table.model.objects.filter(**{f"{table.path}__in": ids})
            self._write_rows(lines, table, rows)
        self._report(len(ids))

    def _write_rows(self, lines: IO[bytes], table: Table, rows: QuerySet[Any]) -> None:
        block: list[bytes] = []
        size = 0
        names = ["id", *table.columns] if table.has_ids else list(table.columns)
        for stored in rows.order_by("pk").values(*names).iterator(ROWS_A_BLOCK // 4):
            if row := self._outgoing(table, stored):
                block.append(msgspec.json.encode(row))
                size += len(block[-1])
            if len(block) == ROWS_A_BLOCK or size > MAX_LINE // 4:
                self._write_block(lines, table, block)
                block, size = [], 0
        if block:
            self._write_block(lines, table, block)

    def _write_block(self, lines: IO[bytes], table: Table, block: list[bytes]) -> None:
        lines.write(b'{"table":"%s","rows":[%s]}\n' % (table.name.encode(), b",".join(block)))
        self._counts[table.name] += len(block)
        self._report()

    def _outgoing(self, table: Table, stored: Row) -> Row | None:
        """None for a row that he may not read, or that needs one which stays behind."""
        if not (row := self._reader.sees(table.name, stored)):
            return None
        for name, column in table.columns.items():
            if column is FILE and row[name]:
                row[name] = self._file(row[name])
                if not (row[name] or table.fields[name].blank):
                    return None
            elif column.translate and not column.is_ahead and row[name] is not None:
                row[name] = column.translate(row[name], self)
                if row[name] is None and not table.fields[name].null:
                    return None
        if table.name == "warriors":
            # The face that is drawn for him follows from his id, unless he has this.
            row["face"] = row["face"] or row["id"]
        if table.has_ids:
            self._written[table.name].add(row["id"])
        return row

    def _file(self, stored: str) -> str:
        if not default_storage.exists(stored):
            return ""
        self._files[name := f"pictures/{len(self._files) + 1}.webp"] = stored
        return name
