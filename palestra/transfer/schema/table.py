"""Describes a table that moves with its campaign."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db.models import QuerySet

from campaigns.models import Campaign
from palestra.transfer.columns import PEOPLE, Column, key_of, usual_column

# Tables point at each other by name.
_DEFINED: list["Table"] = []


@dataclass(frozen=True, eq=False)
class Table:
    """`names` are the columns whose kind follows from the model, and `described` are the others."""

    name: str
    label: str
    names: str
    described: Mapping[str, Column] = field(default_factory=dict)
    # The lookup from a row to its campaign or, for a row that goes with its fight's group, to that fight.
    path: str = "campaign"
    with_fight: bool = False
    # The fields that stay behind, and take their defaults or are worked out again.
    left: str = ""
    # Values that all its rows have, where several tables share a model.
    fixed: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _DEFINED.append(self)

    @cached_property
    def model(self) -> Any:
        return apps.get_model(self.label)

    @cached_property
    def fields(self) -> dict[str, Any]:
        return {name: self.model._meta.get_field(name) for name in (*self.names.split(), *self.described)}

    @cached_property
    def columns(self) -> dict[str, Column]:
        return {name: self.described.get(name) or _column_of(one) for name, one in self.fields.items()}

    @cached_property
    def has_ids(self) -> bool:
        """Whether its rows have an `id` in the file, as only those do that others point at."""
        return any(column.target == self.name for table in _DEFINED for column in table.columns.values())

    def rows_of(self, campaign: Campaign) -> QuerySet[Any]:
        path = f"{self.path}__campaign" if self.with_fight else self.path
        rows: QuerySet[Any] = self.model._base_manager.filter(**self.fixed, **{path: campaign.pk})
        return rows


def _column_of(model_field: Any) -> Column:
    if model_field.is_relation:
        label = model_field.related_model._meta.label
        is_user = label == settings.AUTH_USER_MODEL
        return key_of(PEOPLE if is_user else next(one.name for one in _DEFINED if one.label == label))
    column = usual_column(model_field)
    assert column, f"{model_field} may hold ids, so it has to be described."
    return column
