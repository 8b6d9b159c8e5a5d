"""Lists come a page at a time, each with the address of the next."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from ninja import P, QueryEx
from pydantic import BaseModel

from palestra.api.v1.shapes import about

Row = TypeVar("Row")
Post = TypeVar("Post", bound=Model)

PAGE_SIZE = 50
MAX_PAGE_SIZE = 100
Limit = QueryEx[int, P(ge=1, le=MAX_PAGE_SIZE, description="How many to give.")]
Offset = QueryEx[int, P(ge=0, lt=2**31, description="How many to skip.")]
After = QueryEx[int, P(ge=0, lt=2**53, description="Only those after the post with this id.")]


class Page(BaseModel):
    next: str | None = about("The path of the next page, or null on the last.")


def page_at(
    request: HttpRequest, rows: "Sequence[Row] | QuerySet[Any, Row]", offset: int, limit: int
) -> tuple[list[Row], str | None]:
    found = list(rows[offset : offset + limit + 1])
    return found[:limit], _path_with(request, "offset", offset + limit) if len(found) > limit else None


def page_after(
    request: HttpRequest, posts: QuerySet[Post], after: int, limit: int
) -> tuple[list[Post], str | None]:
    """Oldest first, by id, so that new posts shift nothing."""
    found = list(posts.filter(pk__gt=after).order_by("pk")[: limit + 1])
    return found[:limit], _path_with(request, "after", found[limit - 1].pk) if len(found) > limit else None


def _path_with(request: HttpRequest, name: str, value: int) -> str:
    query = request.GET.copy()
    query[name] = str(value)
    return f"{request.path}?{query.urlencode()}"
