"""Queries that the ORM builds once. Building one costs many times what running it does.

Only the few that every page, poll and turn make are worth it.
"""

import re
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from datetime import date, datetime
from functools import wraps
from operator import itemgetter
from typing import Any, ParamSpec, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Expression, QuerySet
from django.db.models.query import (  # type: ignore[attr-defined]
    FlatValuesListIterable,
    ModelIterable,
    get_related_populators,
)

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
Moment = TypeVar("Moment", date, datetime)

_FIELDS: dict[type, type[models.Field]] = {
    str: models.TextField,
    date: models.DateField,
    datetime: models.DateTimeField,
}
_A_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_preparing = ContextVar("preparing", default=False)


class _Slot(Expression):
    """Stands in the SQL for a value that `read` finds anew at each run. It stands for a row's `pk` too."""

    def __init__(self, label: str, read: Callable[[Sequence[Any]], Any], sample: object) -> None:
        kinds = (field for kind, field in reversed(_FIELDS.items()) if isinstance(sample, kind))
        super().__init__(next(kinds, models.BigIntegerField)())
        self.label, self.read, self.pk = label, read, self

    def as_sql(self, compiler: Any, connection: BaseDatabaseWrapper) -> tuple[str, list[Any]]:
        return "%s", [self]

    def value(self, arguments: Sequence[Any], connection: BaseDatabaseWrapper) -> Any:
        value = self.read(arguments)
        value = getattr(value, "pk", value)
        # No row has such a number, and SQLite would refuse it.
        if isinstance(value, int) and value.bit_length() > 63:
            return None
        return self.output_field.get_db_prep_value(value, connection)


class _Statement:
    def __init__(self, rows: QuerySet) -> None:
        self.compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = self.compiler.as_sql()
        self.fixed: dict[str, Any] = {}
        self.slots: dict[str, _Slot] = {}
        # By name, so that an argument is bound once however often it is used. SQLite takes them faster, too.
        marks = iter([f"%({self._name(parameter)})s" for parameter in parameters])
        self.sql = re.sub("%[s%]", lambda found: next(marks) if found[0] == "%s" else found[0], sql)
        columns = [column for column, _sql, _alias in self.compiler.select]
        self.converters = self.compiler.get_converters(columns)
        self.shape: Callable[[Sequence[Any]], Any] = tuple
        if rows._iterable_class is FlatValuesListIterable:
            self.shape = lambda row: row[0]
        elif rows._iterable_class is ModelIterable:
            self.shape = self._instances(rows.model, columns)

    def _name(self, parameter: Any) -> str:
        if isinstance(parameter, _Slot):
            self.slots[parameter.label] = parameter
            return parameter.label
        if _A_DATE.match(str(parameter)):
            raise TypeError("This date would never change. Pass it as an argument, or use `current`.")
        name = f"fixed{len(self.fixed)}"
        self.fixed[name] = parameter
        return name

    def _instances(self, model: type[models.Model], columns: list[Any]) -> Callable[[Sequence[Any]], Any]:
        layout = self.compiler.klass_info
        own = slice(layout["select_fields"][0], layout["select_fields"][-1] + 1)
        names = [column.target.attname for column in columns[own]]
        joined = get_related_populators(layout, self.compiler.select, DEFAULT_DB_ALIAS)

        def instance(row: Sequence[Any]) -> models.Model:
            made = model.from_db(DEFAULT_DB_ALIAS, names, row[own])
            for relation in joined:
                relation.populate(row, made)
            for name, place in self.compiler.annotation_col_map.items():
                setattr(made, name, row[place])
            return made

        return instance

    def run(self, arguments: Sequence[Any]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        values = {name: slot.value(arguments, connection) for name, slot in self.slots.items()}
        with connection.cursor() as cursor:
            cursor.execute(self.sql, self.fixed | values)
            rows = [list(row) for row in cursor.fetchall()]
        for place, (converters, column) in self.converters.items():
            for row in rows:
                # Most columns of a wide join are null.
                for convert in () if row[place] is None else converters:
                    row[place] = convert(row[place], column, connection)
        return list(map(self.shape, rows))


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """`build` runs once, on stand-ins for its arguments, so it may only compare columns with them.

    Each is a whole number, a text, a date or a row, and is given by position. None equals nothing.
    """
    statement: _Statement | None = None

    @wraps(build)
    def run(*arguments: Any) -> list[Row]:
        nonlocal statement
        if statement is None:
            slots = [
                _Slot(f"given{place}", itemgetter(place), sample) for place, sample in enumerate(arguments)
            ]
            token = _preparing.set(True)
            try:
                statement = _Statement(cast(Any, build)(*slots))
            finally:
                _preparing.reset(token)
        return statement.run(arguments)

    return cast(Callable[Arguments, list[Row]], run)


def current(clock: Callable[[], Moment]) -> Moment:
    """`clock()`, for a query that may be prepared: it is then read again at each run."""
    if not _preparing.get():
        return clock()
    return cast(Moment, _Slot(f"clock{id(clock)}", lambda _arguments: clock(), clock()))
