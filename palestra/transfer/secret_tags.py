"""Keeps the names in `[private=…]` tags pointing at the right people.

An edit reads the tags again, and on this site a name may be nobody's, or somebody else's.
"""

import re
from collections.abc import Callable

from campaigns.accounts.models import PLACEHOLDER_MARK, User
from campaigns.prose.fields import MAX_PROSE
from campaigns.prose.secrets import find_secrets, plain_name

# For each column of secrets' readers, that of the prose whose tags name them.
TAGGED = {"secret_readers": "text_with_secrets", "queued_readers": "queued_text"}
_SEPARATOR = re.compile("([=:,;])")


def names_person(typed: str, person: User) -> bool:
    """Whether a name in a tag is his, or that of his placeholder on this site or an earlier one."""
    return plain_name(_unmarked(typed)) == plain_name(person.bare_name)


def on_import(typed: str, placeholder: User, *, is_member: bool) -> str:
    """Add the placeholder's mark. A member's plain name needs none: one that fits two is refused."""
    if typed.startswith("@"):
        return f"@{placeholder.username}"
    return typed if is_member and typed == _unmarked(typed) else placeholder.username


def on_claim(typed: str, user: User) -> str:
    return _unmarked(typed) if names_person(typed, user) else f"@{user.username}"


def _unmarked(typed: str) -> str:
    return typed.partition(PLACEHOLDER_MARK)[0]


def retagged(text: str, readers: list[list[int]], rename: Callable[[str, list[int]], str]) -> str:
    """`rename` is given each name with its part's readers. The rest of a tag stays as it was typed."""
    changed = text
    for part, named in reversed(list(zip(find_secrets(text), readers, strict=False))):
        end = text.index("]", part.start)
        opening, *pieces = _SEPARATOR.split(text[part.start : end])
        for place, piece in enumerate(pieces):
            if (name := piece.strip().strip("\"'").strip()) in part.names:
                pieces[place] = piece.replace(name, rename(name, named))
        changed = changed[: part.start] + opening + "".join(pieces) + changed[end:]
    return changed if len(changed) <= MAX_PROSE else text
