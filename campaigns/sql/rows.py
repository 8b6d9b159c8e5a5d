"""Reads and writes rows in plain SQL. Building a query takes the ORM several times as long as running it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from django.db import connection
from django.db.models import BigIntegerField, Model
from django.http import Http404

from campaigns.sql.columns import Row, columns_of


def can_be_an_id(number: int) -> bool:
    """SQLite refuses a parameter that does not fit its integers."""
    return 0 <= number <= BigIntegerField.MAX_BIGINT


def placeholders_for(values: Collection[Any]) -> str:
    return ", ".join(["%s"] * len(values))


def _select(columns: Iterable[str], model: type[Model], column: str, values: Collection[Any]) -> str:
    """No name here is ever a user's text."""
    condition = f"{column} IN ({placeholders_for(values)})"
    return f"SELECT {', '.join(columns)} FROM {model._meta.db_table} WHERE {condition}"


def rows_from(model: type[Row], sql: str, values: Sequence[Any] | Mapping[str, Any]) -> list[Row]:
    """The rows that the SQL selects. It is quicker than `raw()`, which inspects every column at each call.

    A field that is not selected is deferred, and a column that is no field becomes an attribute.
    """
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        columns = columns_of(model, tuple(column[0] for column in cursor.description))
        return [columns.instance_from(row) for row in cursor.fetchall()]


def rows_where(model: type[Row], column: str, values: Collection[Any]) -> list[Row]:
    """The rows that have one of these values in `column`, in no order."""
    if not values:
        return []
    return rows_from(model, _select(["*"], model, column, values), list(values))


def values_where(model: type[Model], column: str, values: Collection[Any], *wanted: str) -> list[Any]:
    """As `rows_where`, but a tuple of the `wanted` columns for each row. They must hold numbers or text."""
    if not values:
        return []
    with connection.cursor() as cursor:
        cursor.execute(_select(wanted, model, column, values), list(values))
        return list(cursor.fetchall())


def row_where(model: type[Row], column: str, value: object) -> Row | None:
    """The row that has this value in a unique column, if any."""
    return next(iter(rows_where(model, column, [value])), None)


def row_or_404(model: type[Row], row_id: int) -> Row:
    if row := can_be_an_id(row_id) and row_where(model, "id", row_id):
        return row
    raise Http404


def load_related(rows: Sequence[Model], name: str, model: type[Model]) -> None:
    """Load, in one query, what the foreign key `name` of each row points at."""
    keys = [getattr(row, f"{name}_id") for row in rows]
    found = {one.pk: one for one in rows_where(model, "id", set(keys) - {None})}
    for row, key in zip(rows, keys, strict=True):
        if key in found:
            setattr(row, name, found[key])


def write(sql: str, *values: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)


def write_each(sql: str, rows: Sequence[Sequence[int | str]]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(sql, rows)
