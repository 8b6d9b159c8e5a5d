"""Stands in for the retired query compiler. Each call now builds its query with the plain ORM."""

from collections.abc import Callable
from datetime import date, datetime
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db.models import QuerySet

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
Moment = TypeVar("Moment", date, datetime)


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    @wraps(build)
    def run(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> list[Row]:
        return list(build(*arguments, **keywords))

    return run


def current(clock: Callable[[], Moment]) -> Moment:
    return clock()
