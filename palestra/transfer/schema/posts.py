"""What the posts of scenes and of fights have in common."""

from palestra.transfer.columns import READERS, key_of, shaped
from palestra.transfer.schema.table import Table

POST = "author text text_with_secrets private created edited hidden by_token"
ROLL = "post label expression total secret"
DICE = {"faces": shaped(list[int]), "readers": READERS}


def uses(name: str, label: str, posts_table: str) -> Table:
    return Table(
        name,
        "pictures.Use",
        "picture",
        {"row_id": key_of(posts_table)},
        "picture__campaign",
        fixed={"model": label},
    )
