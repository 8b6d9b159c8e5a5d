"""Turns a row that the database returned into an instance of its model."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, Field, Model

Row = TypeVar("Row", bound=Model)


def _in_utc(moment: datetime) -> datetime:
    """SQLite stores a time in UTC, without saying so."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _reader_of(field: Field) -> Callable[[Any], Any] | None:
    """None if the driver's value is the field's. A test compares every model's rows with the ORM's."""
    if hasattr(field, "from_db_value"):
        return lambda value: field.from_db_value(value, None, connections[DEFAULT_DB_ALIAS])
    return _in_utc if isinstance(field, DateTimeField) else None


class Columns(Generic[Row]):
    """Which of a query's columns holds each field of a model."""

    def __init__(self, model: type[Row], names: tuple[str, ...]) -> None:
        places = {name: place for place, name in enumerate(names)}
        fields = [field for field in model._meta.concrete_fields if field.column in places]
        self.model, self.fields = model, [field.attname for field in fields]
        self.places = [places.pop(field.column) for field in fields]
        self.readers = [(index, read) for index, field in enumerate(fields) if (read := _reader_of(field))]
        self.other_places = places

    def instance_from(self, row: Sequence[Any]) -> Row:
        values = [row[place] for place in self.places]
        for index, read in self.readers:
            if values[index] is not None:
                values[index] = read(values[index])
        instance = self.model.from_db(DEFAULT_DB_ALIAS, self.fields, values)
        for name, place in self.other_places.items():
            setattr(instance, name, row[place])
        return instance


@cache
def columns_of(model: type[Row], names: tuple[str, ...]) -> Columns[Row]:
    return Columns(model, names)
