"""The database's triggers, which queue every row whose words change.

Being the database's, they see bulk writes, cascades and `COPY` too, and cost a turn no query.
"""

from collections.abc import Iterator
from zlib import crc32

from django.db import connection

from palestra.search import words
from palestra.search.sources import SOURCES

PREFIX = "search_watch_"
POSTGRESQL_FUNCTION = """
    CREATE OR REPLACE FUNCTION search_queue_row() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO search_queue (source, row_id) VALUES (
            TG_ARGV[0]::integer,
            (CASE TG_OP WHEN 'DELETE' THEN to_jsonb(OLD) ELSE to_jsonb(NEW) END ->> TG_ARGV[1])::bigint
        );
        RETURN NULL;
    END $$ SET search_path FROM CURRENT
"""


def are_in_place() -> bool:
    return _installed().keys() == dict(_definitions()).keys()


def install() -> None:
    remove()
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(POSTGRESQL_FUNCTION)
        for name, definition in _definitions():
            cursor.execute(f"CREATE TRIGGER {name} {definition}")


def remove() -> None:
    with connection.cursor() as cursor:
        for name, table in _installed().items():
            cursor.execute(f"DROP TRIGGER {name}" + (f" ON {table}" if connection.vendor != "sqlite" else ""))


def _installed() -> dict[str, str]:
    """By name, each one's table."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT name, tbl_name FROM sqlite_master WHERE type = 'trigger'")
        else:
            cursor.execute(
                "SELECT tgname, tgrelid::regclass::text FROM pg_trigger WHERE pg_table_is_visible(tgrelid)"
            )
        return {name: table for name, table in cursor.fetchall() if name.startswith(PREFIX)}


def _definitions() -> Iterator[tuple[str, str]]:
    """Names and SQL. A name is a digest of the SQL and of the stems' version, so a stale one is noticed."""
    for source in SOURCES:
        for watch in source.watches:
            for event, row, before in (
                ("INSERT", "NEW", "''"),
                ("UPDATE", "NEW", 'OLD."{}"'),
                ("DELETE", "OLD", "''"),
            ):
                changed = " OR ".join(f'{row}."{name}" <> {before.format(name)}' for name in watch.columns)
                action = f"EXECUTE FUNCTION search_queue_row('{source.code}', '{watch.key}')"
                if connection.vendor == "sqlite":
                    values = f"{source.code}, {row}.{watch.key}"
                    action = f"BEGIN INSERT INTO search_queue (source, row_id) VALUES ({values}); END"
                sql = f"AFTER {event} ON {watch.model._meta.db_table} FOR EACH ROW WHEN ({changed}) {action}"
                yield f"{PREFIX}{crc32(f'{words.VERSION}{sql}'.encode()):08x}", sql
