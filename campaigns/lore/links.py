"""Finds the `[[title]]` and `[[title|words]]` links of a lore page."""

import re
from unicodedata import combining, normalize

LINK = re.compile(r"\[\[ *([^][|\s][^][|\n]{0,199})(?:\|([^][\n]{1,200}))?\]\]")


def title_key(title: str) -> str:
    """What two titles share if they differ only in case, accents or spaces."""
    letters = normalize("NFKD", title.casefold())
    return " ".join("".join(one for one in letters if not combining(one)).split())
