"""What the posts of fights and of scenes have in common."""

from collections.abc import Iterable
from datetime import datetime

from pydantic import BaseModel

from campaigns.models import ThreadPost
from palestra.api.v1.shapes import about
from warriors.checks.selectors import ShownRoll


class Roll(BaseModel):
    """Dice that were typed in a post."""

    label: str
    expression: str
    faces: list[int]
    total: int | None = about("Null if you rolled it for the referees' eyes only.")


class Post(BaseModel):
    id: int
    url: str
    author: str | None = about("Null for the house, or a deleted account.")
    text: str = about("As typed, with only the secret parts that you may read.")
    private: bool
    by_token: bool = about("It was sent through the API.")
    hidden: bool = about("A referee or the site's operator erased its words.")
    created: datetime
    edited: datetime | None
    dice: list[Roll]


def post_of(post: ThreadPost, url: str, text: str, rolls: Iterable[ShownRoll]) -> Post:
    """`text` and `rolls` are those that the viewer may read."""
    return Post(
        id=post.pk,
        url=url,
        author=post.author.username if post.author else None,
        text=text,
        private=post.private,
        by_token=post.by_token,
        hidden=post.hidden,
        created=post.created,
        edited=post.edited,
        dice=[
            Roll(
                label=one.label,
                expression=one.expression.replace("−", "-"),
                faces=list(one.faces),
                total=one.total,
            )
            for one in rolls
        ],
    )
