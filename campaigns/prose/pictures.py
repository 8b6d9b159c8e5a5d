"""How prose names an uploaded picture: `![what it shows](picture:KEY)`. No other address makes a picture."""

import re
from html import escape

from django.urls import reverse

from campaigns.prose.bbcode import Piece

# Random letters, then the size at which a page shows it.
KEY = r"[0-9a-f]{16}-[0-9]{1,4}x[0-9]{1,4}"
PICTURE = re.compile(rf"!\[([^][\n]{{0,1000}})\]\(picture:({KEY})\)")


def picture_markup(key: str, alt: str) -> str:
    return f"![{alt.replace('[', '(').replace(']', ')')}](picture:{key})"


def picture_keys(text: str) -> set[str]:
    return {found[2] for found in PICTURE.finditer(text)}


def without_pictures(text: str) -> str:
    """The prose with each picture's description in its place."""
    return PICTURE.sub(lambda found: f"({found[1]})", text)


def picture_html(key: str, alt: str) -> str:
    width, height = key.partition("-")[2].split("x")
    return (
        f'<a class="picture" href="{reverse("picture", args=[key])}">'
        f'<img src="{reverse("small_picture", args=[key])}" alt="{escape(alt)}" '
        f'width="{width}" height="{height}" loading="lazy"></a>'
    )


def find_pictures(text: str) -> list[Piece]:
    return [Piece(*found.span(), picture_html(found[2], found[1])) for found in PICTURE.finditer(text)]
