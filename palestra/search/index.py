"""Reads and writes the index: an FTS5 table on SQLite, and `tsvector` under a GIN index on PostgreSQL.

An entry's key is its source's code, whether it is of the title alone, and its row's id. So keys in falling
order give a source's titles first, and then the newest rows. Its terms are checksums of stems, which neither
database will cut up or read as operators, and one term for its source and campaign.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from zlib import crc32

from django.db import connection

from palestra.search.words import Stems

ID_BITS = 48
LAST_ID = (1 << ID_BITS) - 1
# With more campaigns than this, it is quicker to ask for all of them and discard.
MOST_CAMPAIGNS = 50
LARGEST_BATCH = 2000
# PostgreSQL reads this many of the newest entries before it turns to its index.
NEWEST = 500
ADVISORY_LOCK = int.from_bytes(b"searches")


def key_of(code: int, row_id: int, *, title: bool = False) -> int:
    return (code * 2 + title) << ID_BITS | row_id


def row_of(key: int) -> int:
    return key & LAST_ID


def is_title(key: int) -> bool:
    return bool(key >> ID_BITS & 1)


def terms_of(code: int, campaign_id: int, stems: Iterable[str]) -> str:
    return " ".join([_scope(code, campaign_id), *map(_term, stems)])


def lock() -> None:
    """Be the index's only writer until the transaction ends, as any writer is on SQLite."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [ADVISORY_LOCK])


def replace(keys: Collection[int], entries: Mapping[int, str]) -> None:
    """Delete the entries with these keys, and add the new ones."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.executemany("DELETE FROM search_entry WHERE rowid = %s", [[key] for key in keys])
            cursor.executemany(
                "INSERT INTO search_entry (rowid, terms) VALUES (%s, %s)", sorted(entries.items())
            )
        else:
            cursor.execute("DELETE FROM search_entry WHERE rowid = ANY(%s::bigint[])", [list(keys)])
            cursor.execute(
                "INSERT INTO search_entry SELECT key, terms::tsvector"
                " FROM unnest(%s::bigint[], %s::text[]) AS entries (key, terms)",
                [list(entries), list(entries.values())],
            )


def candidates(
    code: int, campaign_ids: Collection[int], asked: list[Stems], after: int | None, size: int
) -> Iterator[list[int]]:
    """Batches of the keys that follow `after`, of entries that have every word. The first has `size`.

    Some may be of other campaigns, out of date, or secret: the caller checks each against its row.
    """
    groups = [sorted(map(_term, stems)) for stems in asked]
    if len(campaign_ids) <= MOST_CAMPAIGNS:
        groups.append([_scope(code, pk) for pk in campaign_ids])
    find = _in_sqlite if connection.vendor == "sqlite" else _in_postgresql
    low, high = key_of(code, 0), key_of(code + 1, 0)
    high = min(high, after or high)
    while keys := find(groups, low, high, size):
        yield keys
        if len(keys) < size:
            return
        high, size = keys[-1], min(4 * size, LARGEST_BATCH)


def _in_sqlite(groups: list[list[str]], low: int, high: int, size: int) -> list[int]:
    query = " AND ".join(f"({' OR '.join(terms)})" for terms in groups)
    sql = "SELECT rowid FROM search_entry(%s) WHERE rowid > %s AND rowid < %s ORDER BY rowid DESC LIMIT %s"
    return _keys(sql, [query, low, high, size])


def _in_postgresql(groups: list[list[str]], low: int, high: int, size: int) -> list[int]:
    """GIN gives its matches in no order, so for a common word it would have to read them all.

    Such a word is found among the newest entries. The planner is not left to choose between the two ways,
    since for a rare word a wrong guess reads the whole table.
    """
    query = " & ".join(f"({' | '.join(terms)})" for terms in groups)
    within, newest_first = "rowid > %s AND rowid < %s", "ORDER BY rowid DESC LIMIT %s"
    newest = f"SELECT rowid, terms FROM search_entry WHERE {within} {newest_first}"
    sql = f"SELECT rowid FROM ({newest}) AS newest WHERE terms @@ %s::tsquery {newest_first}"
    if len(keys := _keys(sql, [low, high, NEWEST, query, size])) == size:
        return keys
    matches = "WITH matches AS MATERIALIZED (SELECT rowid FROM search_entry WHERE terms @@ %s::tsquery)"
    return _keys(
        f"{matches} SELECT rowid FROM matches WHERE {within} {newest_first}", [query, low, high, size]
    )


def _keys(sql: str, values: list[str | int]) -> list[int]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return [key for (key,) in cursor.fetchall()]


def _term(stem: str) -> str:
    return f"{crc32(stem.encode()):x}"


def _scope(code: int, campaign_id: int) -> str:
    return f"{code}x{campaign_id}"
