"""The kinds of column: what each may hold in a file, and how the ids in it are translated."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Annotated, Any, Literal, Protocol, TypedDict

import msgspec
from django.db import models
from django.utils import timezone
from msgspec import Meta

from campaigns.prose.fields import MAX_PROSE
from palestra.transfer.archive import require

PEOPLE = "people"
# Under what any database can hold, with room to go on counting.
LARGEST, LARGEST_SMALL = 1_000_000_000, 32_000
YEARS = range(1970, 3000)
MAX_DEPTH = 8
Id = Annotated[int, Meta(ge=1, le=2**63 - 1)]


class Ids(Protocol):
    """Translates the site's ids to the file's, or the file's to the site's."""

    def of(self, table: str, key: int) -> int | None:
        """Translate a row's key.

        A row that stays behind gives None in an export, and is an error in an import.
        """

    def up_to(self, table: str, key: int) -> int:
        """The id of the last row that is no later than this one, or 0."""


@dataclass(frozen=True)
class Column:
    """`translate` works both ways, and `clean` on the way in. Neither is given a null."""

    type: Any
    translate: Callable[[Any, Ids], Any] | None = None
    clean: Callable[[Any], Any] | None = None
    # The table whose ids it has.
    target: str = ""
    # That table comes later in the file, so this is filled in afterwards.
    is_ahead: bool = False


FILE = Column(Annotated[str, Meta(max_length=100)])


def key_of(table: str, *, ahead: bool = False) -> Column:
    return Column(Id, lambda key, ids: ids.of(table, key), target=table, is_ahead=ahead)


def mark_in(table: str) -> Column:
    """A place among a table's ids, such as how far someone has read. No row need have that id."""
    return Column(Annotated[int, Meta(ge=0)], lambda key, ids: ids.up_to(table, key), target=table)


def between(least: int, most: int) -> Any:
    return Annotated[int, Meta(ge=least, le=most)]


def number(least: int, most: int) -> Column:
    return Column(between(least, most))


def numbers(limits: dict[str, tuple[int, int]], names: str = "") -> dict[str, Column]:
    return {name: number(*limits[name]) for name in names.split() or limits}


def among(*choices: Any) -> Column:
    return Column(Literal[choices])


def text(longest: int) -> Column:
    return Column(Annotated[str, Meta(max_length=longest)], clean=_without_nul)


def matching(pattern: str) -> Column:
    return Column(Annotated[str, Meta(pattern=rf"^(?:{pattern})\Z")])


def shaped(shape: Any) -> Column:
    """JSON with no ids in it. It is kept as it came, if it has this shape."""

    def clean(value: Any) -> Any:
        require(len(msgspec.json.encode(value)) <= MAX_PROSE, "a value is too long")
        require_plain(value, LARGEST)
        msgspec.convert(value, shape)
        return value

    return Column(Any, clean=clean)


def require_plain(value: Any, largest: int, depth: int = 0) -> None:
    """Refuse JSON that a database would not store, or whose numbers the rules could never give."""
    if isinstance(value, str):
        _without_nul(value)
    elif isinstance(value, list | dict):
        require(depth < MAX_DEPTH, "a value is nested too deeply")
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            require_plain(part, largest, depth + 1)
    elif value is not None:
        require(isinstance(value, int) and abs(value) <= largest, "a number is out of range")


def _people(keys: list[int], ids: Ids) -> list[int]:
    return sorted({found for key in keys if (found := ids.of(PEOPLE, key))})


READERS = Column(list[Id], _people, target=PEOPLE)
READERS_BY_PART = Column(
    list[list[Id]], lambda parts, ids: [_people(one, ids) for one in parts], target=PEOPLE
)


class _Memo(TypedDict, total=False):
    week: bool
    hands: tuple[Id | None, Id | None]
    mending: list[tuple[Id, Annotated[int, Meta(ge=0, le=LARGEST_SMALL)]]]
    skills: list[Annotated[str, Meta(pattern=r"^\w{1,20}\Z")]]


def _translate_memo(memo: dict[str, Any], ids: Ids) -> dict[str, Any]:
    if not memo:
        return memo
    mending = [[ids.of("injuries", key), weeks] for key, weeks in memo["mending"]]
    hands = [key and ids.of("weapons", key) for key in memo["hands"]]
    return memo | {"hands": hands, "mending": [pair for pair in mending if pair[0]]}


MEMO = Column(_Memo, _translate_memo, target="injuries")
OWN_STYLE = re.compile(r"style_([0-9]+)")


def usual_column(field: Any) -> Column | None:
    """What follows from a field's own type. None if it may hide an id, and so has to be described."""
    if field.is_relation or isinstance(field, models.JSONField | models.PositiveBigIntegerField):
        return None
    if field.choices:
        return among(*(str(value) for value, _label in field.choices), *([""] if field.blank else []))
    if isinstance(field, models.CharField | models.TextField):
        return text(field.max_length or MAX_PROSE)
    if isinstance(field, models.IntegerField):
        kind = field.get_internal_type()
        most = LARGEST_SMALL if "Small" in kind else LARGEST
        return number(0 if "Positive" in kind else -most, most)
    return {
        "BooleanField": Column(bool),
        "DateField": Column(date, clean=_dated),
        # The other site's clock may be ahead, and a date in the future would head every list for ever.
        "DateTimeField": Column(
            Annotated[datetime, Meta(tz=True)], clean=lambda moment: min(_dated(moment), timezone.now())
        ),
        "FileField": FILE,
    }.get(field.get_internal_type())


def _dated(day: Any) -> Any:
    require(day.year in YEARS, "a date is out of range")
    return day


def _without_nul(value: str) -> str:
    require("\0" not in value, "a text has a NUL character")
    return value
