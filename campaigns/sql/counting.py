"""Counts a queryset's rows inside another query."""

from typing import Any

from django.db.models import Func, IntegerField, QuerySet, Subquery

# Not Django's `Count`, which would group by every column.
ROW_COUNT = Func("pk", function="COUNT", output_field=IntegerField())


def count_rows(rows: QuerySet[Any]) -> Subquery:
    return Subquery(rows.order_by().values_list(ROW_COUNT))
