"""`cause` and `source` of `Change` and `Injury`: fields with no column, worked out from the rows' keys."""

import re
from typing import Any

from django.db import models
from django.db.models.functions import Cast, Concat
from django.db.models.lookups import IsNull

_FIGHT = re.compile(r"/fights/(\d+)/")
_POST = re.compile(r"/fights/\d+/\?post=(\d+)#post-\d+")


def fight_id_in(address: str) -> int | None:
    return _key_in(_FIGHT, address, "a fight, such as /fights/12/")


def post_number_in(address: str) -> int | None:
    return _key_in(_POST, address, "a post, such as /fights/12/?post=3#post-3")


def _key_in(pattern: re.Pattern[str], address: str, expected: str) -> int | None:
    found = pattern.fullmatch(address)
    if address and not found:
        raise ValueError(f"{address!r} is not the address of {expected}")
    return int(found[1]) if found else None


class _Address(models.Field):
    """It can be read, set, filtered by and selected. In `parts`, a key's name stands for its value."""

    key: str
    parts: tuple[str, ...]
    KEYS = ("fight_id", "post_number")

    def __init__(self) -> None:
        super().__init__(blank=True, editable=False, serialize=False)

    def get_attname_column(self) -> Any:
        return self.name, None

    def contribute_to_class(self, cls: type[models.Model], name: str, private_only: bool = True) -> None:
        super().contribute_to_class(cls, name, private_only=True)
        setattr(cls, name, property(self.read, self.write))

    def read(self, row: models.Model) -> str:
        if getattr(row, self.key) is None:
            return ""
        return "".join(str(getattr(row, part)) if part in self.KEYS else part for part in self.parts)

    def write(self, row: models.Model, address: str) -> None:
        setattr(row, self.key, (fight_id_in if self.key == "fight_id" else post_number_in)(address))

    def get_col(self, alias: str, output_field: Any = None) -> Any:
        text: Any = models.TextField()
        columns = {key: getattr(self.model, key).field.get_col(alias) for key in self.KEYS}
        parts = [Cast(columns[part], text) if part in columns else models.Value(part) for part in self.parts]
        without_key = models.When(IsNull(columns[self.key], True), then=models.Value(""))
        return models.Case(without_key, default=Concat(*parts, output_field=text), output_field=text)


class Cause(_Address):
    key = "fight_id"
    parts = ("/fights/", "fight_id", "/")


class Source(_Address):
    key = "post_number"
    parts = (*Cause.parts, "?post=", "post_number", "#post-", "post_number")
