"""Has PostgreSQL keep the plan of a long statement, which it would otherwise work out at every run."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

from django.db import connection

# By the driver's connection, the name of each statement that it has prepared. None if it cannot keep any.
_prepared: WeakKeyDictionary[Any, dict[tuple[Any, ...], str] | None] = WeakKeyDictionary()


def rows_for_id(sql: str, parameters: Sequence[Any], marker: int, row_id: int) -> list[tuple[Any, ...]]:
    """Run a query that is the same for every row, with `row_id` for each parameter that equals `marker`."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql" and (name := _prepare(sql, parameters, marker)):
            cursor.execute(f"EXECUTE {name}(%s)", [row_id])
        else:
            cursor.execute(sql, [row_id if value == marker else value for value in parameters])
        return list(cursor.fetchall())


def _prepare(sql: str, parameters: Sequence[Any], marker: int) -> str | None:
    driver = connection.connection
    with connection.wrap_database_errors:
        if driver not in _prepared:
            _prepared[driver] = {} if _binds_in_the_client() and _is_direct(driver) else None
        if (names := _prepared[driver]) is None:
            return None
        if (key := (sql, *parameters)) not in names:
            name = f"palestra_{len(names)}"
            places = tuple("$1" if value == marker else "%s" for value in parameters)
            statement = f"PREPARE {name}(bigint) AS {sql.replace('%%', '%%%%') % places}"
            driver.execute(statement, [value for value in parameters if value != marker])
            names[key] = name
    return names[key]


def _binds_in_the_client() -> bool:
    """The server takes no parameters for PREPARE or EXECUTE."""
    return connection.settings_dict["OPTIONS"].get("server_side_binding") is not True


def _is_direct(driver: Any) -> bool:
    """A pooler such as PgBouncer reports a made-up process, and may send each query to another session."""
    return bool(driver.execute("SELECT pg_backend_pid()").fetchone()[0] == driver.info.backend_pid)
