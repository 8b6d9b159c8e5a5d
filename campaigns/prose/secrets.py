"""Finds the `[private=ana,bruno]…[/private]` parts of prose, and cuts them out."""

import re
from collections.abc import Container
from dataclasses import dataclass
from unicodedata import normalize

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_SECRETS = 30
# Whatever a reader would take for the tag, mistyped or not.
SECRET_TAG = re.compile(r"\[ *(/?) *(?:private|privado|privada)\b(?= *[]=:])", re.IGNORECASE)
_REST_OF_TAG = re.compile(r" *(?:[=:]([^][\n]{0,1000}))?\]")


@dataclass(frozen=True)
class SecretPart:
    """A secret in prose, from `start` to `end` with its tags.

    With no `names`, it is for the referees alone.
    """

    start: int
    end: int
    names: tuple[str, ...]
    words: str


def find_secrets(text: str) -> list[SecretPart]:
    """Raise a ValidationError if the tags do not pair up, since a guess might publish a secret."""
    parts: list[SecretPart] = []
    opened: tuple[int, re.Match[str]] | None = None
    for tag in SECRET_TAG.finditer(text):
        rest = _REST_OF_TAG.match(text, tag.end())
        if not rest:
            raise ValidationError(_("A [private=…] tag lacks its closing bracket."), code="secret")
        if not tag[1] and opened:
            raise ValidationError(_("Close one secret with [/private] before the next."), code="secret")
        if not tag[1]:
            opened = tag.start(), rest
        elif not opened:
            raise ValidationError(_("There is a [/private] with no [private=…] before it."), code="secret")
        else:
            start, opening = opened
            words = text[opening.end() : tag.start()]
            parts.append(SecretPart(start, rest.end(), _names(opening[1] or ""), words))
            opened = None
    if opened:
        raise ValidationError(_("A secret has no end. Close it with [/private]."), code="secret")
    if len(parts) > MAX_SECRETS:
        message = _("A post can have %(limit)d secret parts at most.") % {"limit": MAX_SECRETS}
        raise ValidationError(message, code="secret")
    return parts


def keeping_secrets(text: str, kept: Container[int] = ()) -> str:
    """The text with only the secret parts whose places, from 0, are in `kept`. The others leave no gap."""
    result, done = "", 0
    for place, part in enumerate(find_secrets(text)):
        if place in kept:
            continue
        result += text[done : part.start]
        done = part.end
        if result.endswith(" ") or not result.strip(" ") or result.endswith("\n"):
            done += len(text[done:]) - len(text[done:].lstrip(" "))
        if result.endswith("\n") and text.startswith("\n", done):
            done += 1
    return (result + text[done:]).strip() if done else text


def without_name(text: str, name: str, places: Container[int]) -> str:
    """The text with that reader's name taken out of the tags of the parts at these places."""
    for place, part in reversed(list(enumerate(find_secrets(text)))):
        others = [one for one in part.names if plain_name(one) != plain_name(name)]
        if place in places and len(others) < len(part.names):
            tag = f"[private={', '.join(others)}]" if others else "[private]"
            text = f"{text[: part.start]}{tag}{part.words}[/private]{text[part.end :]}"
    return text


def plain_name(name: str) -> str:
    """The name as tags compare it: with no @, capitals or accents."""
    letters = normalize("NFKD", name.removeprefix("@").casefold())
    return " ".join("".join(one for one in letters if not "\u0300" <= one <= "\u036f").split())


def _names(typed: str) -> tuple[str, ...]:
    names = (name.strip().strip("\"'").strip() for name in re.split("[,;]", typed))
    return tuple(dict.fromkeys(filter(None, names)))
