"""Brings the index up to date with the rows that the triggers have queued."""

import time
from collections import defaultdict
from contextlib import nullcontext

from django.db import connection, transaction

from campaigns.access.locks import yielding_to_requests
from palestra.search import index
from palestra.search.sources import SOURCES, Document
from palestra.search.words import all_stems, composed, title_stems

BATCH = 200
SECONDS_A_SWEEP = 30


def index_queued() -> None:
    """The worker's sweep."""
    catch_up(SECONDS_A_SWEEP, in_background=True)


def queue_everything() -> None:
    """Queue every row, and every entry in case its row has gone. Entries go on serving meanwhile."""
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM search_queue")
        for source in SOURCES:
            row_id, table = f"(search_entry.rowid & {index.LAST_ID})", source.model._meta.db_table
            cursor.execute(
                f"INSERT INTO search_queue (source, row_id) SELECT {source.code}, {row_id} FROM search_entry"
                f" WHERE rowid > %s AND rowid < %s AND NOT EXISTS (SELECT 1 FROM {table} AS kept"
                f" WHERE kept.id = {row_id})",
                [index.key_of(source.code, 0), index.key_of(source.code + 1, 0)],
            )
            cursor.execute(
                f"INSERT INTO search_queue (source, row_id) SELECT {source.code}, id FROM {table} ORDER BY id"
            )


def catch_up(seconds: float, *, in_background: bool = False) -> bool:
    """Index queued rows, the latest first, for about that long. Say whether none is left."""
    until = time.monotonic() + seconds
    while True:
        with connection.cursor() as cursor:
            cursor.execute("SELECT id, source, row_id FROM search_queue ORDER BY id DESC LIMIT %s", [BATCH])
            queued = cursor.fetchall()
        if queued:
            _index(queued, in_background)
        if len(queued) < BATCH:
            return True
        if time.monotonic() >= until:
            return False


def _index(queued: list[tuple[int, int, int]], in_background: bool) -> None:
    ids: dict[int, set[int]] = defaultdict(set)
    for _pk, code, row_id in queued:
        ids[code].add(row_id)

    def documents() -> list[tuple[int, Document]]:
        return [(one.code, row) for one in SOURCES if one.code in ids for row in one.documents(ids[one.code])]

    # The slow part is done before the lock. Under it the rows are read again, in case one has changed.
    prepared = {document: _entries(*document) for document in documents()}
    keys = [
        index.key_of(code, pk, title=title) for code in ids for pk in ids[code] for title in (False, True)
    ]
    with yielding_to_requests() if in_background else nullcontext(), transaction.atomic():
        index.lock()
        entries: dict[int, str] = {}
        for document in documents():
            entries |= prepared.get(document) or _entries(*document)
        index.replace(keys, entries)
        with connection.cursor() as cursor:
            marks = ", ".join(["%s"] * len(queued))
            cursor.execute(f"DELETE FROM search_queue WHERE id IN ({marks})", [row[0] for row in queued])


def _entries(code: int, document: Document) -> dict[int, str]:
    """By key, the terms of the title, and those of the title and the body together."""
    title, body = title_stems(composed(document.title)), all_stems(document.body())
    return {
        index.key_of(code, document.row_id, title=of_title): index.terms_of(code, document.campaign_id, stems)
        for of_title, stems in ((True, title), (False, body and body | title))
        if stems
    }
