"""Runs the header's count without building it anew, which takes the ORM twenty times as long as running it.

Only the SQL is kept, never a result, so there is nothing to invalidate.
"""

import re
from collections.abc import Callable
from datetime import date
from functools import lru_cache
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from campaigns.accounts.models import User
from campaigns.sql.planning import rows_for_id
from combat.models.fights import today

Query = Callable[[User], QuerySet]

# The id of no user. It marks the parameters that take the real one's.
_ANY_USER = 2**31 - 1


def statement_of(query: Query) -> tuple[str, tuple[Any, ...]]:
    """The SQL and the parameters that Django sends to the database for it."""
    sent = []

    def record(execute: Callable[..., Any], sql: str, parameters: Any, *rest: Any) -> Any:
        sent.append((sql, tuple(parameters)))
        return execute(sql, parameters, *rest)

    with connection.execute_wrapper(record):
        list(query(User(pk=_ANY_USER)))
    if len(sent) != 1:
        raise TypeError("The header's count must be one query. Use subqueries, and do not evaluate them.")
    return sent[0]


@lru_cache(maxsize=16)
def _statement_on(day: date, query: Query) -> tuple[str, tuple[Any, ...]]:
    return _with_constants_written_in(*statement_of(query))


def _with_constants_written_in(sql: str, parameters: tuple[Any, ...]) -> tuple[str, tuple[Any, ...]]:
    """SQLite plans a statement again at every run if a parameter decides whether a partial index applies.

    No value here comes from a user.
    """
    given, kept = iter(parameters), []

    def written(place: re.Match[str]) -> str:
        if place[0] == "%%":
            return place[0]
        value = next(given)
        if isinstance(value, str):
            return "'" + value.replace("'", "''").replace("%", "%%") + "'"
        kept.append(value)
        return place[0]

    return re.sub("%[%s]", written, sql), tuple(kept)


def rows_for(user: User, query: Query) -> list[tuple[Any, ...]]:
    """`query` may use the user's id and `today()`. For the time of day it must use the database's `Now()`."""
    sql, parameters = _statement_on(today(), query)
    return rows_for_id(sql, parameters, _ANY_USER, user.pk)
